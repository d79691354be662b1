// What every door hands to a command:
//
//     door -> request -> command -> result -> the door's own form
//
// A request joins the options, the clock, the bound on memory, a reader and the notation, so that
// no door does so in a way of its own.
#pragma once

#include "analysis/grading/agent.h"
#include "base/json.h"
#include "lookup/answer.h"
#include "lookup/reader.h"
#include "notation/locate.h"
#include "options/options.h"

namespace plybase {

class Request;

struct PlayerOrder {
  // The option that names the player, and that name.
  std::string_view role;
  std::string name;
  const Game& rules;
  // Asked for only by the players that need exact values.
  std::function<Oracle&()> oracle;
  std::uint64_t seed;
  OnIllegal on_illegal = OnIllegal::error;
};

// How a command reaches back to its door. All of it is optional.
struct Caller {
  // Hears what was assumed about the input. Without it, the notes wait for Request::with_notes().
  std::function<void(const std::string&)> note;
  std::vector<std::string> waiting_notes;
  std::unique_ptr<Progress> progress = std::make_unique<Progress>();
  // Called at each check of the clock. It throws to stop the work.
  std::function<void()> look;
  // If it is given, the time allowed is for all the work since then, and not for each position.
  std::optional<RequestClock::TimePoint> since;
  // For the players that are not built in. It gives null for one that is.
  std::function<std::unique_ptr<Agent>(Request&, const PlayerOrder&)> own_player;
};

// For one thread, where it is the innermost request while it lives. All of it throws InputError.
class Request {
 public:
  // It refers to all three.
  Request(const Options& options, ReaderPool& readers, Caller& caller);

  // The same request with a reader of its own, for one stretch of a long run. Between such parts
  // nothing is held, so other programs can write to the file.
  Request part() const { return {options_, readers_, caller_}; }

  const Options& options() const { return options_; }
  Caller& caller() const { return caller_; }
  Progress& progress() const { return *caller_.progress; }
  const Sources& sources() const { return readers_.sources(); }
  Reader& reader();
  Oracle& oracle(const SharedGame& game) { return reader().oracle(game); }
  // As the reader's, but they note it if a database that was named is not there.
  Oracle* stored_oracle(const Game& rules);
  Oracle& any_oracle(const SharedGame& game);

  // The option `game`, or else the usual game.
  SharedGame game();
  // The stored game that `game` names, or else all of them.
  ChosenGames chosen_games();
  // The options `board` and `moves`, still as text.
  Record record();
  Located position() { return position(record()); }
  Located position(const Record& record);
  // A position that another request has read, with this one's own game.
  Located adopt(Located position);
  // The game that a position without one is of, if that has no cells.
  SharedGame game_without_cells();
  // For an entry of a file. `game` is for one that names none, and may be empty.
  Located locate(const Record& record, const std::string& game, const Notes& note);
  const ReadOptions& reading() const { return reading_; }
  const Dialect& dialect() const { return reading_.dialect; }

  const Effort& effort() const { return effort_; }
  const AnswerScope& scope() const { return scope_; }
  OnUnsolved on_unsolved() const { return options_.choice<OnUnsolved>("unsolved").value(); }
  // The side whose signs the values have.
  Side view(const State& state) const {
    return options_.is("view", "first") ? Side::first : state.to_move;
  }
  Weights weights(const Game& rules) const;
  std::unique_ptr<Agent> player(const PlayerOrder& order);
  // For PlayerOrder::oracle. It refuses a player that would have to solve the hopeless.
  std::function<Oracle&()> oracle_for_player(const std::string& name, const Located& start);

  void note(const std::string& fact, const Remedy& remedy = {});
  Notes notes();
  // Adds `notes[]`, if any are waiting.
  Json with_notes(Json result);
  std::string message_of(const Error& error) const {
    return plybase::message_of(error, options_.door());
  }
  // An error in our own words, in which a `setting` is written as the door writes it.
  InputError misuse(std::string_view words) const {
    return InputError("{}", options_.worded(words));
  }

 private:
  const Options& options_;
  ReaderPool& readers_;
  Caller& caller_;
  RequestClock clock_;
  std::optional<RequestClock::Watch> watch_;
  std::optional<RequestClock::Running> timed_;
  MemoryBound memory_bound_;
  Effort effort_;
  AnswerScope scope_;
  ReadOptions reading_;
  std::optional<Reader> reader_;
};

// A player's name for a report. It may be a policy's whole content.
inline std::string shown_name(const std::string& player) {
  return player.find('\n') == std::string::npos ? player : "policy";
}

// The options `dialect` and `count-from`.
Dialect dialect_of(const Options& options);

}  // namespace plybase
