#include "builder/book/book.h"

#include <algorithm>
#include <unordered_set>

#include "base/text.h"
#include "builder/book/solved_log.h"
#include "schema/game_table.h"
#include "schema/packed_layout.h"
#include "search/exact/solve_many.h"

namespace plybase {
namespace {

constexpr std::size_t most_classes_in_layer = 20'000'000;
constexpr double most_seconds_a_position = 1e5;

void sort_and_merge(std::vector<Position>& classes) {
  std::ranges::sort(classes, stored_before);
  classes.erase(std::unique(classes.begin(), classes.end()), classes.end());
}

// With the positions after their passes.
std::vector<Position> layer_of(const Rules& rules, std::vector<Position> classes) {
  sort_and_merge(classes);
  for (std::size_t i = 0, placed = classes.size(); i < placed; ++i) {
    if (rules.status(classes[i]) == Status::pass)
      classes.push_back(rules.class_of(classes[i].passed()));
  }
  sort_and_merge(classes);
  return classes;
}

// In the order of a walk in depth, in which neighbours share most of their moves and so of their
// trees.
void list_for_search(const Rules& rules, Position position, int last_pieces,
                     std::unordered_set<Position, PositionHash>& seen,
                     std::vector<Position>& order) {
  const Position canonical = rules.class_of(position);
  if (!seen.insert(canonical).second) return;
  if (position.pieces() == last_pieces && rules.placements(position) != 0)
    return order.push_back(position);
  for (const Move move : rules.moves(position))
    list_for_search(rules, rules.play(position, move), last_pieces, seen, order);
}

SolvedPositions search_last_layer(const Rules& rules, int pieces, const Path& path,
                                  SolverResources resources, Progress& progress) {
  std::vector<Position> waiting;
  std::unordered_set<Position, PositionHash> seen;
  list_for_search(rules, rules.start(), pieces, seen, waiting);
  Progress::Report report{rules.name() + ": searching", 0, waiting.size(), "positions"};

  SolvedLog log(path, rules);
  SolvedPositions solved = log.read();
  report.done = std::erase_if(
      waiting, [&](Position position) { return solved.contains(rules.class_of(position)); });
  if (report.done != 0) {
    progress.note(fmt::format("resuming {} from {} of {}", rules.name(), with_commas(report.done),
                              counted(report.total, "searched position")));
  }
  const auto take = [&](std::size_t index, const Values& values) {
    const Position canonical = rules.class_of(waiting[index]);
    log.append(canonical, values);
    solved[canonical] = values;
    ++report.done;
  };
  solve_many(rules, waiting, resources, take, [&] { progress.update(report); });
  return solved;
}

Values back_up(const Rules& rules, Position canonical, int last_pieces, SolvedPositions& solved) {
  if (const auto known = solved.find(canonical); known != solved.end()) return known->second;
  const MoveList moves = rules.moves(canonical);
  if (moves.empty()) return Values::finished(rules.final_score(canonical));
  ensure(canonical.pieces() < last_pieces || moves[0] == pass_move,
         "a position of a book's last layer was not searched");
  Backup backup;
  for (const Move move : moves) {
    backup.add(back_up(rules, rules.class_of(rules.play(canonical, move)), last_pieces, solved)
                   .before(move));
  }
  return solved[canonical] = backup.result();
}

BlockContent block_of(std::span<const Position> classes,
                      const std::function<Values(Position)>& values_of) {
  BlockContent block;
  for (const Position position : classes) {
    if (block.slices.empty() || block.slices.back().occupied != position.occupied())
      block.slices.push_back({position.occupied()});
    ++block.slices.back().classes;
    block.keys.push_back(key_in_slice(position));
    const Values values = values_of(position);
    block.values.push_back(
        {static_cast<std::int8_t>(values.score), static_cast<std::uint8_t>(values.distance)});
  }
  return block;
}

}  // namespace

BookLayers find_book_layers(const Rules& rules, int placements) {
  BookLayers layers = {layer_of(rules, {rules.class_of(rules.start())})};
  while (std::ssize(layers) <= placements) {
    std::vector<Position> children;
    for (const Position position : layers.back()) {
      for (const int cell : Cells(rules.placements(position)))
        children.push_back(rules.class_of(rules.place(position, cell)));
      if (children.size() <= most_classes_in_layer) continue;
      throw LimitError(Remedy{fmt::format("`book {}` would fit", layers.size() - 1)},
                       "the book of {} is too large: the limit is {} moves into one layer",
                       rules.name(), with_commas(most_classes_in_layer));
    }
    if (children.empty()) return layers;
    layers.push_back(layer_of(rules, std::move(children)));
  }
  if (rules.kinship().family != Kinship::Family::generic &&
      make_exact_solver(rules)->least_seconds(layers.back().front()) > most_seconds_a_position) {
    throw LimitError("a position of {} after {} would take days to solve, at the least",
                     rules.name(), counted(placements, "placement"));
  }
  return layers;
}

void solve_book(GameInfo& game, const BookLayers& layers, const Path& log,
                SolverResources resources, const Connection& database, Progress& progress) {
  const Rules& rules = *game.rules;
  const int last_pieces = layers.back().front().pieces();
  SolvedPositions solved = search_last_layer(rules, last_pieces, log, resources, progress);
  const auto values_of = [&](Position position) {
    return back_up(rules, position, last_pieces, solved);
  };

  database.execute("BEGIN");
  for (const std::vector<Position>& classes : layers) {
    LayerInfo& layer =
        game.layers.emplace_back(LayerInfo{classes.front().pieces(), classes.size()});
    for (const Position position : classes)
      layer.orientations += rules.geometry().orientations(position);
    BlockWriter writer(database, game, layer.pieces);
    for (std::size_t first = 0; first < classes.size(); first += classes_per_block(game)) {
      const auto run = std::span(classes).subspan(
          first, std::min(classes_per_block(game), classes.size() - first));
      writer.write(writer.seal(block_of(run, values_of), first));
    }
    layer.digest = writer.digest();
    write_layer(database, game.id, layer);
  }
  game.digest = game.digest_with(0);
  write_game(database, game);
  database.execute("COMMIT");
}

}  // namespace plybase
