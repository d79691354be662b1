// A damaged file gives the right answer or an error, and the proof notices whatever differs.
#include "catch.h"
#include "games/position_graph.h"
#include "schema/game_table.h"
#include "schema/hash.h"
#include "schema/open.h"
#include "schema/packed_layout.h"
#include "support.h"

namespace plybase {
namespace {

// All that the views show, or why they fail.
std::string view_content(const Connection& connection) {
  std::string text;
  try {
    for (const auto& [view, columns] : {std::pair("games", 7), {"positions", 10}, {"moves", 12}}) {
      Statement rows(connection, fmt::format("SELECT * FROM {} LIMIT 100000", view));
      while (rows.step()) {
        for (int column = 0; column < columns; ++column) text.append(rows.bytes(column)) += '|';
      }
    }
  } catch (const SystemError& error) {
    return error.what();
  }
  return text;
}

// Stored or not, and the values; nothing where the lookup fails.
using Lookup = std::optional<std::pair<bool, Values>>;

std::vector<Lookup> look_up_all(Database& database, const Rules& rules,
                                const PositionGraph& graph) {
  std::vector<Lookup> found(graph.size());
  for (std::uint32_t index = 0; index < graph.size(); ++index) {
    try {
      Oracle& oracle = database.oracle(rules);
      found[index] = {oracle.is_stored(graph.state(index)),
                      oracle.values(graph.state(index), Detail::all)};
    } catch (const Error&) {
      found[index].reset();
    }
  }
  return found;
}

bool fails_proof(Database& database) {
  try {
    return !problems_in(database).empty();
  } catch (const SystemError&) {
    return true;
  }
}

TEST_CASE("a thousand changed bytes and cuts in each layout") {
  const TemporaryFolder folder;
  const Layout layout = GENERATE(Layout::rows, Layout::packed);
  const SharedRules game = make_game(layout == Layout::rows ? "othello-4x3" : "othello-5x3");
  const PositionGraph graph(*game);
  Database whole = build_database(folder / "whole.sqlite", game->name(), layout);
  const std::vector<Lookup> right = look_up_all(whole, *game, graph);
  const std::string right_views = view_content(whole.connection());
  const std::string bytes = File(folder / "whole.sqlite", File::Mode::read).read_at(0, 1 << 24);

  std::mt19937_64 random(7);
  int noticed = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    std::string damaged = bytes;
    std::size_t at = random() % bytes.size();
    // Much of a small file is padding, where a change tests little.
    while (trial % 4 != 0 && bytes[at] == 0) at = random() % bytes.size();
    damaged[at] =
        static_cast<char>(damaged[at] ^ (trial % 2 == 0 ? 1 << random() % 8 : 1 + random() % 255));
    if (trial % 10 == 0) damaged.resize(at);
    File(folder / "damaged.sqlite", File::Mode::write).write_at(0, damaged);
    INFO(layout_name(layout) << ", trial " << trial << ", byte " << at);

    std::optional<Database> database;
    try {
      database.emplace(open_database(folder / "damaged.sqlite"));
    } catch (const SystemError&) {
      ++noticed;
      continue;
    }
    REQUIRE(damaged.size() == bytes.size());
    const std::vector<Lookup> found = look_up_all(*database, *game, graph);
    bool is_ever_wrong = false;
    for (std::size_t i = 0; i < found.size(); ++i) {
      is_ever_wrong = is_ever_wrong || (found[i] && found[i] != right[i]);
    }
    REQUIRE_FALSE(is_ever_wrong);
    if (found == right && view_content(database->connection()) == right_views) continue;
    REQUIRE(fails_proof(*database));
    ++noticed;
  }
  CHECK(noticed > 600);
}

TEST_CASE("a second connection reads the same content, or there is none") {
  const TemporaryFolder folder;
  const Path file = folder / GENERATE("games.sqlite", "games.sqlite.zst");
  Database first = build_database(file, "tictactoe", Layout::rows);
  CHECK(first.connection().twin().value().integer("SELECT classes FROM games") == 765);

  build_database(file, "othello-4x3", Layout::rows);
  const std::optional<Connection> late = first.connection().twin();
  CHECK((!late || late->integer("SELECT classes FROM games") == 765));
  CHECK(problems_in(first).empty());
}

TEST_CASE("a game whose entry names other values than its blocks hold is damaged") {
  const TemporaryFolder folder;
  const bool with_random = GENERATE(false, true);
  build_database({{make_game("tictactoe")}, folder / "games.sqlite", Layout::packed, with_random});
  {
    const Connection forged = Connection::for_writing(folder / "games.sqlite", "forged");
    GameInfo game = read_games(forged).known.at(0);
    game.has_random_values = !with_random;
    game.digest = game.digest_with(0);
    forged.execute("DELETE FROM game_rows");
    write_game(forged, game);
  }
  Database database(open_database(folder / "games.sqlite"));
  CHECK(fails_proof(database));
  CHECK_THROWS_AS(database.oracle(*make_game("tictactoe")).values({}, Detail::all), DamagedFile);
}

TEST_CASE("a later release's game, with its own checksum, is no damage") {
  const TemporaryFolder folder;
  build_database(folder / "games.sqlite", "tictactoe", Layout::rows);
  const std::uint64_t checksum =
      Hasher().text(game_digest("hex-3x3", "packed", "all", {}, 0, {})).text("digest").result();
  Statement(Connection::for_writing(folder / "games.sqlite", "later"),
            "INSERT INTO game_rows VALUES (2, 'hex-3x3', 3, 3, 'packed', 'all', NULL, 1, '', "
            "'digest', ?)")
      .run(checksum);
  Database database(open_database(folder / "games.sqlite"));
  CHECK(database.unknown_games().at(0).name == "hex-3x3");
  CHECK(problems_in(database).empty());
}

// A file whose checksums and digests all match its wrong content, as a faulty builder would write
// it.
std::vector<std::string> problems_after(
    const std::function<void(std::vector<ClassRecord>&)>& spoil) {
  const TemporaryFolder folder;
  Database whole = build_database(folder / "whole.sqlite", "tictactoe", Layout::rows);
  GameInfo game = whole.games().at(0);
  std::vector<ClassRecord> classes;
  for (const LayerInfo& layer : game.layers) {
    open_store(whole.connection(), game)->scan(layer, {[&](const std::vector<ClassRecord>& some) {
                                                 classes.insert(classes.end(), some.begin(),
                                                                some.end());
                                               }});
  }
  spoil(classes);

  const Connection forged = Connection::for_writing(folder / "forged.sqlite", "forged");
  choose_page_size(forged);
  create_schema(forged);
  game.layout = Layout::packed;
  std::map<int, BlockContent> blocks;
  for (LayerInfo& layer : game.layers) layer = {layer.pieces};
  for (const auto& [position, values] : classes) {
    BlockContent& block = blocks[position.pieces()];
    block.add_slice({position.occupied(), 1});
    const std::size_t index = block.keys.size();
    block.resize(index + 1, true);
    block.keys[index] = key_in_slice(position);
    block.set_minimax(index, values.score, values.distance);
    block.set_random(index, static_cast<float>(values.random->win),
                     static_cast<float>(values.random->loss), 0);
    ++game.layers[position.pieces()].classes;
    game.layers[position.pieces()].orientations += game.rules->geometry().orientations(position);
  }
  std::erase_if(game.layers, [](const LayerInfo& layer) { return layer.classes == 0; });
  for (LayerInfo& layer : game.layers) {
    BlockWriter writer(forged, game, layer.pieces);
    writer.write(seal_block(game, blocks[layer.pieces], 0));
    layer.digest = writer.digest();
    write_layer(forged, game.id, layer);
  }
  game.digest = game.digest_with(0);
  write_game(forged, game);
  Database database(open_database(folder / "forged.sqlite"));
  return problems_in(database);
}

TEST_CASE("the proof does not rest on checksums") {
  using Problems = std::vector<std::string>;
  // The start is class 0, and the centre opening, with the highest cell of the three, class 3.
  CHECK(problems_after([](auto& /*classes*/) {}).empty());
  CHECK(problems_after([](auto& classes) { classes[0].values.score = 1; }) ==
        Problems{"000000000: score is 1, but the rules give 0"});
  CHECK(problems_after([](auto& classes) { classes[3].values.distance = 7; }) ==
        Problems{"000010000: distance is 7, but the rules give 8"});
  CHECK(problems_after([](auto& classes) { classes[3].values.random->win += 1e-4; })
            .at(0)
            .starts_with("000010000: random_win"));
  CHECK(problems_after([](auto& classes) { classes.erase(classes.begin() + 3); }) ==
        Problems{"200010000: it is stored, but no move leads to it",
                 "020010000: it is stored, but no move leads to it",
                 "000000000: the position after b2 is not stored"});
  CHECK(problems_after([](auto& classes) { classes.erase(classes.begin()); }).at(0) ==
        "000000000: the start is not stored");
}

}  // namespace
}  // namespace plybase
