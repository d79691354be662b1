// What all commands need: the database, opened when first asked for, and the game and position that
// the user means.
#pragma once

#include <set>
#include <string>

#include "lookup/answer.h"
#include "lookup/locate.h"
#include "query/input/record.h"
#include "terminal/arguments.h"

namespace plybase {

class Context {
 public:
  explicit Context(const Arguments& arguments);

  Reader& reader() { return reader_; }
  Database& database() { return reader_.database(); }
  Oracle& oracle(const SharedRules& game) { return reader_.oracle(game); }
  // Null unless the database has the game.
  Oracle* stored_oracle(const Rules& rules);

  // From --values and --no-moves, and from --time, --threads and --memory.
  AnswerScope scope() const;
  const Effort& effort() const { return effort_; }
  // Makes slow searches show on standard error. Finish the result before printing.
  Progress& show_solving();

  // --game, or else the usual game.
  SharedRules game();
  // The stored game that --game names, or else all of them.
  std::vector<const GameInfo*> chosen_games();
  // From the positional arguments, --game and --moves.
  Located position();
  // From an entry of a file. `game` is for an entry that names none, and may be empty.
  Located locate(const Record& record, const std::string& game);
  void refuse_positional() const;
  // Throws InputError if --weights is given for a game that has no use for them.
  Weights weights(const Rules& rules) const;

  // To standard error, and only once.
  void note(const std::string& fact, const Remedy& remedy = {});
  Notes notes();

 private:
  const Arguments& arguments_;
  Reader reader_;
  Effort effort_;
  std::unique_ptr<Progress> meter_;
  std::set<std::string> notes_;
};

}  // namespace plybase
