// The games and oracles of one request, for one thread. Its setting is fixed, it opens a file when
// that is first needed, and the games and oracles that it gives last as long as it does.
#pragma once

#include "lookup/reader_pool.h"
#include "notation/candidate_games.h"

namespace plybase {

struct ReaderSetting {
  Effort effort;
  // See Rules::stated_first_mark().
  std::optional<char32_t> first_mark;
  // If not, no game's name opens a file, as befits a reader that serves others.
  bool takes_rules_paths = true;
};

class Reader {
 public:
  // Throws as ReaderPool::take().
  Reader(ReaderPool& pool, ReaderSetting setting);
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;
  ~Reader();

  Database& database();
  // Null if there is no such file. A file that is there must be sound.
  Database* database_if_any();
  // It solves a game that is not stored. For all values of a small game, a database that is named
  // must be there.
  Oracle& oracle(const SharedGame& game);
  // The same, but no database need be there.
  Oracle& any_oracle(const SharedGame& game);
  // One that opens no file, for a game that has rules.
  Oracle& unstored_oracle(const SharedGame& game);
  // Null unless the database or a shipped book has the game.
  Oracle* stored_oracle(const Game& game);
  // Lets other programs write to the files, until the next question to it or to an oracle.
  void release();

  // load_game(), remembered, or else the database's game of that name.
  SharedGame game(const std::string& name);
  // Null for a name that game() refuses.
  SharedGame game_if_any(const std::string& name);
  // Tic-tac-toe, unless the database is without it.
  SharedGame usual_game();
  // The database's only game if that has no cells, and else null.
  SharedGame only_graph();
  // The database's games of placements, and all games of the shipped books that are there.
  std::vector<SharedRules> stored_games();
  std::vector<SharedGame> book_games();
  // For locate(). They refer to this reader.
  CandidateGames candidates();

 private:
  SharedGame rules_named(const std::string& name);
  SharedRules cell_rules_named(const std::string& name);
  bool is_known_as_reserved(const std::string& name) const;
  // For a name that is not known as such.
  bool has_reserved_name(const std::string& name) const;
  // Null if none is shipped.
  Database* shipped_book(const Game& game);
  // Throws InputError if the name is nearly that of a user's own game in the database.
  void suggest_described_game(const std::string& name);
  const Path& path() const { return sources_.file->path(); }

  ReaderPool& pool_;
  const Sources& sources_;
  ReaderSetting setting_;
  std::unique_ptr<ReaderPool::Cache> cache_;
  const Oracle* last_unstored_ = nullptr;
};

}  // namespace plybase
