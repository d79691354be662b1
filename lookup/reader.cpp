#include "lookup/reader.h"

#include <algorithm>

#include "base/platform.h"
#include "base/text.h"
#include "notation/rules_file.h"
#include "schema/open.h"

namespace plybase {

Reader::Reader(ReaderPool& pool, ReaderSetting setting)
    : pool_(pool), sources_(pool.sources()), setting_(setting), cache_(pool.take()) {
  setting_.effort.resources = pool.limits_.resources.value_or(setting.effort.resources);
}

Reader::~Reader() {
  release();
  std::erase_if(cache_->unstored_oracles, [this](const auto& entry) {
    return last_unstored_ != nullptr && entry.second.get() != last_unstored_;
  });
  pool_.give_back(std::move(cache_));
}

void Reader::release() {
  if (std::optional<Database>& database = cache_->database) database->release();
  for (auto& [name, book] : cache_->books) book.release();
}

Database& Reader::database() {
  std::optional<Database>& database = cache_->database;
  if (database) return *database;
  if (const std::optional<Connection>& borrowed = sources_.borrowed) {
    check_identity(*borrowed);
    return database.emplace(*borrowed);
  }
  if (!path().empty()) return database.emplace(sources_.file);
  throw SystemError(Remedy{"make one with plybase-build, or name one with `db`"},
                    "there is no database here");
}

Database* Reader::database_if_any() {
  const bool has_file = cache_->database || sources_.borrowed ||
                        (!path().empty() &&
                         (is_there(path()) || sources_.file->edition() != DatabaseFile::Edition{}));
  return has_file ? &database() : nullptr;
}

Oracle& Reader::oracle(const SharedGame& game) {
  if (Oracle* stored = stored_oracle(*game)) return *stored;
  if (!path().empty() && game->cell_rules() != nullptr &&
      game->cell_rules()->geometry().cells() <= max_cells_usually_stored &&
      setting_.effort.values.value_or(Detail::all) == Detail::all)
    database();
  return any_oracle(game);
}

Oracle& Reader::any_oracle(const SharedGame& game) {
  Oracle* stored = stored_oracle(*game);
  return stored != nullptr ? *stored : unstored_oracle(game);
}

Oracle& Reader::unstored_oracle(const SharedGame& game) {
  std::unique_ptr<Oracle>& oracle = cache_->unstored_oracles[game->identity()];
  const auto no_file = [] { return nullptr; };
  if (!oracle && game->cell_rules() != nullptr)
    oracle = std::make_unique<CellOracle>(SharedRules(game, game->cell_rules()), no_file);
  if (!oracle)
    oracle =
        std::make_unique<GraphRulesOracle>(SharedGraphRules(game, game->graph_rules()), no_file);
  oracle->set_effort(setting_.effort);
  last_unstored_ = oracle.get();
  return *oracle;
}

Oracle* Reader::stored_oracle(const Game& game) {
  const auto oracle_in = [&](Database* holder) -> Oracle* {
    if (holder == nullptr) return nullptr;
    if (const Rules* rules = game.cell_rules())
      return holder->find(*rules) != nullptr ? &holder->oracle(*rules) : nullptr;
    const GraphInfo* graph = holder->find_graph(game.identity());
    return graph != nullptr && graph->identity() == game.identity() ? &holder->oracle(*graph)
                                                                    : nullptr;
  };
  Oracle* found = oracle_in(database_if_any());
  if (found == nullptr && !game.has_rules())
    throw SystemError("{} has changed in {} meanwhile", game.name(),
                      database().connection().label());
  if (found == nullptr) found = oracle_in(shipped_book(game));
  if (found != nullptr) found->set_effort(setting_.effort);
  return found;
}

Database* Reader::shipped_book(const Game& game) {
  if (!game.definition().empty() || sources_.shipped.empty()) return nullptr;
  if (const auto book = cache_->books.find(game.name()); book != cache_->books.end())
    return &book->second;
  const Path file = sources_.shipped / (game.name() + ".sqlite");
  if (!is_there(file)) return nullptr;
  require_shipped_file(file);
  return &cache_->books.try_emplace(game.name(), open_database(file)).first->second;
}

std::vector<SharedRules> Reader::stored_games() {
  std::vector<SharedRules> games;
  if (Database* found = database_if_any()) {
    for (const GameInfo& one : found->games())
      games.push_back(cell_rules_named(one.rules->identity()));
  }
  return games;
}

std::vector<SharedGame> Reader::book_games() {
  std::vector<SharedGame> games;
  std::error_code absent;
  std::vector<Path> files;
  if (!sources_.shipped.empty())
    files.assign(std::filesystem::directory_iterator(sources_.shipped, absent), {});
  std::ranges::sort(files);
  for (const Path& file : files) {
    // The default database lies there too, and is named after no game.
    if (file.extension() == ".sqlite" && is_built_in(file.stem().string()))
      games.push_back(rules_named(file.stem()));
  }
  return games;
}

SharedGame Reader::usual_game() {
  SharedRules tictactoe = cell_rules_named("tictactoe");
  Database* found = database_if_any();
  if (found == nullptr || found->find(*tictactoe) != nullptr) return tictactoe;
  if (SharedGame graph = only_graph()) return graph;
  if (found->games().size() == 1 && found->graphs().empty()) return stored_games().front();
  throw InputError(Remedy{"say which game with `game`"}, "{} has {}", found->connection().label(),
                   found->game_names());
}

SharedGame Reader::only_graph() try {
  Database* found = database_if_any();
  if (found == nullptr || !found->games().empty() || found->graphs().size() != 1) return nullptr;
  return found->game_of(found->graphs().front());
} catch (const SystemError&) {
  // A command that needs the database will say what is wrong with it.
  return nullptr;
}

CandidateGames Reader::candidates() {
  return {[this](const std::string& name) { return game(name); }, [this] { return usual_game(); },
          [this] { return stored_games(); },
          [this] {
            std::vector<SharedRules> games;
            for (const SharedGame& book : book_games()) {
              if (book->cell_rules() != nullptr) games.emplace_back(book, book->cell_rules());
            }
            return games;
          },
          [this] { return only_graph(); }};
}

SharedGame Reader::game_if_any(const std::string& name) {
  try {
    return game(name);
  } catch (const InputError&) {
    return nullptr;
  }
}

SharedGame Reader::game(const std::string& name) {
  const bool may_be_graph = !is_known_as_reserved(name) && !is_rules_path(name) &&
                            !is_rules_text(name) && !has_reserved_name(name) &&
                            database_if_any() != nullptr;
  const GraphInfo* graph = may_be_graph ? database().find_graph(name) : nullptr;
  if (graph != nullptr) return database().game_of(*graph);
  if (is_graph_path(name))
    throw InputError(
        "{} is a graph file; solve it with plybase-build, and then give the game's name",
        quote(name));
  return rules_named(name);
}

// A file or the database may change, so what they hold is remembered by its content.
SharedGame Reader::rules_named(const std::string& name) {
  auto& games = cache_->games;
  if (is_known_as_reserved(name)) return games.at({name, setting_.first_mark});
  if (games.size() > 100) games.clear();
  const bool is_path = is_rules_path(name);
  if (is_path && !setting_.takes_rules_paths)
    throw InputError(
        "a request names no file; name a game of the database, or give the text of the rules");
  if (!is_path && !is_rules_text(name) && !has_reserved_name(name) &&
      database_if_any() != nullptr) {
    for (const GameInfo& one : database().games()) {
      if (fold(one.rules->name()) == fold(trim(name))) return rules_named(one.rules->identity());
    }
  }
  const std::pair key(is_path ? read_rules_file(name) : name, setting_.first_mark);
  if (const auto known = games.find(key); known != games.end()) return known->second;
  try {
    return games.emplace(key, game_of_text(key.first, key.second)).first->second;
  } catch (InputError& error) {
    if (is_path) error.prefix(label_of(name));
    if (!is_rules_text(key.first)) suggest_described_game(name);
    throw;
  }
}

SharedRules Reader::cell_rules_named(const std::string& name) {
  return require_cells(rules_named(name), "a table");
}

bool Reader::has_reserved_name(const std::string& name) const {
  return !cache_->games.contains({name, setting_.first_mark}) && is_reserved(name);
}

// It spares making the game, to see that no database's game can have its name.
bool Reader::is_known_as_reserved(const std::string& name) const {
  const auto known = cache_->games.find({name, setting_.first_mark});
  return known != cache_->games.end() &&
         (known->second->cell_rules() != nullptr || is_rules_text(name));
}

void Reader::suggest_described_game(const std::string& name) {
  std::vector<std::string> names;
  for (const SharedRules& stored : stored_games()) {
    if (!stored->definition().empty()) names.push_back(fold(stored->name()));
  }
  if (Database* found = database_if_any()) {
    for (const GraphInfo& graph : found->graphs()) names.push_back(fold(graph.name));
  }
  if (const auto near = nearest_word(fold(name), names))
    throw InputError("unknown game {}; did you mean {}?", quote(name), quote(*near));
}

}  // namespace plybase
