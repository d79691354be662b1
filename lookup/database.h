// An open Plybase file and its games.
#pragma once

#include <array>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "base/files.h"
#include "lookup/cell_oracle.h"
#include "lookup/graph_rules_oracle.h"
#include "lookup/stored_graph.h"
#include "schema/game_table.h"
#include "schema/sql.h"

namespace plybase {

// A database by its name, for readers on any thread. It notices when the name comes to stand for
// other content, and unpacks a compressed file once for all of them.
class DatabaseFile {
 public:
  // The file's device, inode, size and time of change.
  using Edition = std::array<std::uint64_t, 4>;

  // The path is empty where there is no database at all.
  explicit DatabaseFile(Path path) : path_(std::move(path)) {}

  const Path& path() const { return path_; }
  // Of the file that has the name now, or else of the last that had it.
  Edition edition();
  // As open_database(). `edition` is what edition() has just given.
  Connection open(const Edition& edition);

 private:
  const Path path_;
  std::mutex edition_lock_;
  Edition edition_{};
  std::mutex image_lock_;
  std::optional<Connection> image_;
  Edition edition_of_image_{};
};

// Some of a database's games.
struct ChosenGames {
  std::vector<const GameInfo*> tables;
  std::vector<const GraphInfo*> graphs;
};

// Any question, to it or to one of its oracles, holds the file. The content then stands still until
// release(), and meanwhile no other program may be able to commit.
class Database {
 public:
  // From open_database(), or a borrowed connection whose identity has been checked.
  explicit Database(Connection connection);
  // After each release(), it reads the file that has the name by then.
  explicit Database(std::shared_ptr<DatabaseFile> file);

  // References to games last only until then. Oracles last as long as the database.
  void release();

  const Connection& connection() { return hold().connection_; }
  const std::vector<GameInfo>& games() { return hold().games_.known; }
  const std::vector<GraphInfo>& graphs() { return hold().games_.graphs; }
  std::size_t size() { return games().size() + graphs().size(); }
  const std::vector<UnknownGame>& unknown_games() { return hold().games_.unknown; }
  const GameInfo* find(const Rules& rules);
  // Throws InputError, with the command that builds the game, if the file lacks it.
  const GameInfo& require(const Rules& rules);
  CellOracle& oracle(const Rules& rules);
  // By its name, in any case of letters, or by its identity. Null if there is none.
  const GraphInfo* find_graph(std::string_view name);
  // As require().
  const GraphInfo& require_graph(const Game& game);
  Oracle& oracle(const GraphInfo& graph);
  SharedGame game_of(const GraphInfo& graph);
  std::string game_names();

 private:
  Database& hold();
  void read_content();
  GraphOracle& oracle_of_rows(const GraphInfo& graph);

  std::shared_ptr<DatabaseFile> file_;
  DatabaseFile::Edition edition_{};
  Connection connection_;
  GameList games_;
  bool is_held_ = true;
  std::optional<unsigned> data_version_;
  // All by the game's identity. A store is null once its game has left the file.
  std::map<std::string, std::unique_ptr<ClassStore>> stores_;
  std::map<std::string, CellOracle> oracles_;
  std::map<std::string, std::optional<GraphStore>> graph_stores_;
  std::map<std::string, GraphOracle> graph_oracles_;
  std::map<std::string, std::optional<GraphBlocks>> block_stores_;
  std::map<std::string, GraphRulesOracle> rules_oracles_;
  MemoryClaim page_cache_claim_;
};

}  // namespace plybase
