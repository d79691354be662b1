#include "commands/request.h"

#include <utility>

#include "analysis/grading/players.h"
#include "base/text.h"
#include "notation/named.h"
#include "notation/rules_file.h"

namespace plybase {

Dialect dialect_of(const Options& options) {
  const auto name = options.text("dialect");
  Dialect dialect = name ? dialect_named(*name) : Dialect();
  dialect.count_from = options.integer("count-from");
  return dialect;
}

Request::Request(const Options& options, ReaderPool& readers, Caller& caller)
    : options_(options),
      readers_(readers),
      caller_(caller),
      clock_(options.has("time") ? options.real("time") : std::nullopt),
      memory_bound_(options.size("memory")),
      effort_{options.choice<Detail>("values"),
              {options.integer("threads"), options.size("memory")}},
      scope_{effort_.values.value_or(Detail::all),
             !options.is_on("no-moves"),
             {options.integer("playouts").value_or(0), options.integer("seed").value_or(0)},
             !options.is_on("no-line")},
      reading_{dialect_of(options), "", options.text("to-move").value_or("")} {
  if (caller.look) watch_.emplace([&caller] { caller.look(); });
  if (caller.since) timed_.emplace(caller.since);
  reading_.lines_are_games = options.command() == "review";
  if (options.has("first") && options.command() != "match") {
    if (const SharedGame game = game_without_cells())
      throw InputError("{} is for the line games; in {} the side {} begins",
                       options.worded("`first`"), game->name(),
                       game->look().side(game->start_state().to_move).name);
  }
  // So that it fails once, and not for each entry of a file.
  if (options.has("to-move") && !options.takes("board") && !game_without_cells())
    scan_side(reading_.to_move);
}

Reader& Request::reader() {
  if (reader_) return *reader_;
  // Only those of a server's readers that have a deleted file open could go on with it.
  if (const Path& path = sources().file->path(); options_.door() == Door::http && !is_there(path))
    throw SystemError("{} is gone", label_of(path));
  ReaderSetting setting{effort_};
  // In a match, that option names a player.
  if (options_.has("first") && options_.command() != "match")
    setting.first_mark = options_.text("first").value().front();
  setting.takes_rules_paths = options_.door() != Door::http && options_.door() != Door::sql;
  return reader_.emplace(readers_, setting);
}

Oracle* Request::stored_oracle(const Game& rules) {
  if (const Path& path = sources().file->path(); !path.empty() && !is_there(path))
    note(fmt::format("going on without the database {}, which does not exist",
                     quote(path.string())));
  return reader().stored_oracle(rules);
}

Oracle& Request::any_oracle(const SharedGame& game) {
  Oracle* stored = stored_oracle(*game);
  return stored != nullptr ? *stored : reader().any_oracle(game);
}

SharedGame Request::game() {
  const auto name = options_.text("game");
  return name ? reader().game(*name) : reader().usual_game();
}

ChosenGames Request::chosen_games() {
  Database& database = reader().database();
  if (options_.has("game")) {
    const SharedGame named = game();
    if (named->cell_rules() != nullptr)
      return {.tables = {&database.require(*named->cell_rules())}};
    return {.graphs = {&database.require_graph(*named)}};
  }
  for (const UnknownGame& one : database.unknown_games()) {
    note(fmt::format("the game {} is passed over: it {}needs a newer Plybase", quote(one.name),
                     one.matches_checksum ? "" : "is damaged, or "));
  }
  ChosenGames games;
  for (const GameInfo& one : database.games()) games.tables.push_back(&one);
  for (const GraphInfo& one : database.graphs()) games.graphs.push_back(&one);
  return games;
}

SharedGame Request::game_without_cells() {
  const auto name = options_.text("game");
  const SharedGame game = name ? reader().game_if_any(*name) : reader().only_graph();
  return game && game->cell_rules() == nullptr ? game : nullptr;
}

Located Request::adopt(Located position) {
  if (!position.game->has_rules()) position.game = reader().game(position.game->identity());
  return position;
}

Record Request::record() {
  std::string board = options_.text("board").value_or("");
  if (options_.has("board") && trim(board).empty() && !may_have_blanks_for_cells(board)) {
    if (!game_without_cells()) throw InputError("the position is empty");
    if (board.empty()) board = empty_board;
  }
  if (is_rules_path(board) && !game_without_cells())
    throw InputError(Remedy{"name a rules file with `game`"}, "{} is no position", quote(board));
  // A call's side belongs to its board. The command line has that among the board's words.
  const std::string side = options_.door() == Door::terminal ? "" : reading_.to_move;
  return Record::of("", board, side, options_.text("moves").value_or(""));
}

Located Request::position(const Record& record) {
  ReadOptions reading = reading_;
  reading.game = options_.text("game").value_or("");
  if (options_.door() != Door::terminal) reading.to_move.clear();
  if (!reading.to_move.empty() && !game_without_cells()) scan_side(reading.to_move);
  Located located = plybase::locate(record, reading, reader().candidates(), notes());
  if (located.game->look().style == Style::discs && located.rules().stated_first_mark()) {
    throw InputError("{} is for the line games; in {} Black begins", options_.worded("`first`"),
                     located.game->name());
  }
  return located;
}

Located Request::locate(const Record& record, const std::string& game, const Notes& note) {
  reading_.game = game;
  return plybase::locate(record, reading_, reader().candidates(), note);
}

Weights Request::weights(const Game& rules) const {
  const auto text = options_.text("weights");
  if (!text) return {};
  if (!rules.takes_weights())
    throw InputError("{} is for Othello, not for {}", options_.worded("`weights`"), rules.name());
  return parse_weights(*text);
}

std::unique_ptr<Agent> Request::player(const PlayerOrder& order) {
  std::unique_ptr<Agent> own = caller_.own_player ? caller_.own_player(*this, order) : nullptr;
  return own ? std::move(own) : make_player(order.name, order.rules, order.oracle, order.seed);
}

std::function<Oracle&()> Request::oracle_for_player(const std::string& name, const Located& start) {
  return [this, name, game = start.game, state = start.state]() -> Oracle& {
    Oracle& exact = oracle(game);
    if (!exact.is_hopeless(state)) return exact;
    throw LimitError(
        "the player {} needs exact values, which this position is too large for; try depth:6",
        name);
  };
}

void Request::note(const std::string& fact, const Remedy& remedy) {
  constexpr std::size_t most_waiting = 100;
  std::string text = plybase::message_of(fact, remedy, options_.door());
  if (caller_.note) return caller_.note(text);
  if (caller_.waiting_notes.size() < most_waiting) caller_.waiting_notes.push_back(std::move(text));
}

Notes Request::notes() {
  return [this](const std::string& fact, const Remedy& remedy) { note(fact, remedy); };
}

Json Request::with_notes(Json result) {
  if (!caller_.waiting_notes.empty()) result.set("notes", std::exchange(caller_.waiting_notes, {}));
  return result;
}

}  // namespace plybase
