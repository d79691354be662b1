#include "lookup/database.h"

#include <sys/stat.h>

#include <algorithm>
#include <utility>

#include "base/request_clock.h"
#include "base/text.h"
#include "schema/open.h"

namespace plybase {

// SQLite would notice a commit by itself, but neither a renaming nor a copy over the file.
DatabaseFile::Edition DatabaseFile::edition() {
  const std::scoped_lock held(edition_lock_);
  struct stat status {};
  if (stat(path_.c_str(), &status) != 0) return edition_;
  const std::uint64_t nanoseconds =
      static_cast<std::uint64_t>(status.st_mtim.tv_sec) * 1'000'000'000 + status.st_mtim.tv_nsec;
  return edition_ = {status.st_dev, status.st_ino, static_cast<std::uint64_t>(status.st_size),
                     nanoseconds};
}

Connection DatabaseFile::open(const Edition& edition) {
  std::unique_lock held(image_lock_, std::defer_lock);
  while (!held.try_lock()) {
    check_clock();
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  if (image_ && edition_of_image_ == edition) return image_->image_twin().value();
  image_.reset();
  if (!is_compressed(path_)) held.unlock();
  Connection connection = open_database(path_);
  if (held) {
    image_ = connection.image_twin();
    edition_of_image_ = edition;
  }
  return connection;
}

Database::Database(Connection connection) : connection_(std::move(connection)) {
  read_content();
}

Database::Database(std::shared_ptr<DatabaseFile> file)
    : file_(std::move(file)), edition_(file_->edition()), connection_(file_->open(edition_)) {
  read_content();
}

// A borrowed connection is inside its owner's statement, which holds the file.
Database& Database::hold() {
  if (is_held_) return *this;
  if (const DatabaseFile::Edition edition = file_ ? file_->edition() : edition_;
      edition != edition_) {
    connection_ = file_->open(edition);
    connection_.end_transaction();
    edition_ = edition;
    data_version_.reset();
  }
  try {
    is_held_ = true;
    if (!connection_.is_borrowed()) connection_.execute("BEGIN; PRAGMA main.schema_version");
    if (connection_.data_version() == data_version_) return *this;
    data_version_.reset();
    check_identity(connection_);
    read_content();
    return *this;
  } catch (...) {
    release();
    throw;
  }
}

void Database::read_content() {
  games_ = read_games(connection_);
  for (const auto& [identity, oracle] : oracles_) {
    const GameInfo* game = find(oracle.rules());
    stores_[identity] = game == nullptr ? nullptr : open_store(connection_, *game);
  }
  for (auto& [identity, store] : graph_stores_) {
    store.reset();
    if (const GraphInfo* graph = find_graph(identity)) store.emplace(connection_, *graph);
  }
  for (auto& [identity, store] : block_stores_) {
    store.reset();
    if (const GraphInfo* graph = find_graph(identity);
        graph != nullptr && graph->rules_text == identity)
      store.emplace(connection_, *graph);
  }
  data_version_ = connection_.data_version();
  // SQLite's default for the pages that it keeps.
  constexpr std::uint64_t page_cache_bytes = 2 << 20;
  if (!connection_.is_borrowed())
    page_cache_claim_.resize(std::min(connection_.file_size(), page_cache_bytes));
}

void Database::release() {
  if (std::exchange(is_held_, false) && !connection_.is_borrowed()) connection_.end_transaction();
}

const GameInfo* Database::find(const Rules& rules) {
  for (const GameInfo& game : games()) {
    if (game.rules->identity() == rules.identity()) return &game;
  }
  return nullptr;
}

const GameInfo& Database::require(const Rules& rules) {
  if (const GameInfo* game = find(rules)) return *game;
  if (std::ranges::count(games_.unknown, rules.name(), &UnknownGame::name) != 0) {
    throw UnsupportedFile("{} holds {} in a form that needs a newer Plybase", connection_.label(),
                          rules.name());
  }
  if (!rules.definition().empty()) {
    throw InputError(
        "{} has no {} with these rules; build it with: plybase-build RULES.json -o FILE",
        connection_.label(), rules.name());
  }
  if (rules.geometry().cells() > max_cells_usually_stored) {
    throw LimitError(
        "{} has no {}, and few boards so large can be stored whole; plybase-build --book makes a "
        "book of its opening",
        connection_.label(), rules.name());
  }
  throw InputError("{} has no {}, only {}; build it with: plybase-build {} -o FILE",
                   connection_.label(), rules.name(), game_names(), rules.name());
}

CellOracle& Database::oracle(const Rules& rules) {
  const GameInfo& game = require(rules);
  if (const auto open = oracles_.find(rules.identity()); open != oracles_.end())
    return open->second;
  const auto& store = stores_[rules.identity()] = open_store(connection_, game);
  const auto current_store = [this, &store] {
    if (!is_held_) hold();
    return store.get();
  };
  return oracles_.try_emplace(rules.identity(), game.rules, current_store).first->second;
}

const GraphInfo* Database::find_graph(std::string_view name) {
  for (const GraphInfo& graph : graphs()) {
    if (name.starts_with(graph.name + "#")
            ? graph.identity() == name
            : graph.name == name || (graph.rules && graph.rules_text == name) ||
                  fold(graph.name) == fold(trim(name)))
      return &graph;
  }
  return nullptr;
}

const GraphInfo& Database::require_graph(const Game& game) {
  const GraphInfo* graph = find_graph(game.identity());
  if (graph != nullptr && graph->identity() == game.identity()) return *graph;
  throw InputError("{} has no {}, only {}; build it with: plybase-build {} -o FILE",
                   connection_.label(), game.name(), game_names(),
                   game.definition().empty() ? game.name() : "RULES.json");
}

SharedGame Database::game_of(const GraphInfo& graph) {
  return graph.rules ? graph.rules : oracle_of_rows(graph).game();
}

Oracle& Database::oracle(const GraphInfo& graph) {
  if (!graph.rules) return oracle_of_rows(graph);
  std::optional<GraphBlocks>& store = block_stores_[graph.rules_text];
  if (!store) store.emplace(connection_, graph);
  const auto current_store = [this, &store] {
    if (!is_held_) hold();
    return store ? &*store : nullptr;
  };
  return rules_oracles_.try_emplace(graph.rules_text, graph.rules, current_store).first->second;
}

GraphOracle& Database::oracle_of_rows(const GraphInfo& graph) {
  const std::string identity = graph.identity();
  if (const auto open = graph_oracles_.find(identity); open != graph_oracles_.end())
    return open->second;
  std::optional<GraphStore>& store = graph_stores_[identity];
  store.emplace(connection_, graph);
  const auto current_store = [this, &store, name = graph.name]() -> GraphStore& {
    if (!is_held_) hold();
    if (!store) throw SystemError("{} has changed in {} meanwhile", name, connection_.label());
    return *store;
  };
  return graph_oracles_.try_emplace(identity, std::make_shared<StoredGraph>(graph, current_store))
      .first->second;
}

std::string Database::game_names() {
  std::vector<std::string> names;
  names.reserve(games().size());
  for (const GameInfo& game : games()) names.push_back(game.rules->name());
  for (const GraphInfo& graph : graphs()) names.push_back(graph.name);
  return names.empty() ? "no games at all" : join(names, ", ");
}

}  // namespace plybase
