// What all commands need: the database, opened when first asked for, and the game and position that
// the user means.
#pragma once

#include <set>
#include <string>

#include "lookup/answer.h"
#include "lookup/reader.h"
#include "notation/locate.h"
#include "notation/stream/record_reader.h"
#include "query/commands/input_file.h"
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

  // The stored one if there is one, or else one that solves all that it is asked.
  Oracle& any_oracle(const SharedRules& game);

  // From --values, --no-moves, --playouts and --seed, and from --time, --threads and --memory.
  AnswerScope scope() const;
  const Effort& effort() const { return effort_; }
  OnUnsolved on_unsolved() const;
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
  const Dialect& dialect() const { return reading_.dialect; }
  // From --dialect and --to-move.
  const ReadOptions& reading() const { return reading_; }
  RecordReader records(const InputFile& input);
  // For a second file, where --columns describes the first.
  RecordReader records_without_columns(const InputFile& input);
  // The side whose signs the values have: by --view, or else `usual`.
  Side view(const State& state, Side usual) const;
  // From --first x|o, which means something else to `match`.
  void read_first_mark();
  void refuse_positional() const;
  // Throws InputError if --weights is given for a game that has no use for them.
  Weights weights(const Rules& rules) const;

  // To standard error, and only once.
  void note(const std::string& fact, const Remedy& remedy = {});
  Notes notes();

 private:
  RecordReader records_with(const InputFile& input, const ColumnRoles& columns);

  const Arguments& arguments_;
  RequestClock clock_;
  MemoryBound memory_bound_;
  Reader reader_;
  ReadOptions reading_;
  ColumnRoles columns_;
  Effort effort_;
  std::unique_ptr<Progress> meter_;
  std::optional<RequestClock::Watch> meter_watch_;
  std::set<std::string> notes_;
};

}  // namespace plybase
