#include "query/commands/context.h"

#include <cstdlib>

#include "base/text.h"
#include "notation/rules_file.h"
#include "terminal/console.h"
#include "terminal/meter.h"

namespace plybase {
namespace {

// Empty if none is named and none is found.
Path database_path(const Arguments& arguments) {
  if (const auto named = arguments.text("db")) return *named;
  const char* from_environment = std::getenv("PLYBASE_DB");
  if (from_environment != nullptr && *from_environment != '\0') return from_environment;
  if (is_there("plybase.sqlite")) return "plybase.sqlite";
  const Path installed = shipped_folder() / "plybase.sqlite";
  return is_there(installed) ? installed : Path();
}

}  // namespace

Context::Context(const Arguments& arguments)
    : arguments_(arguments),
      clock_(arguments.real("time", 0.001, 1e7)),
      memory_bound_(arguments.size("memory")),
      reader_(database_path(arguments), arguments.has("db") ? Path() : shipped_folder()) {
  if (const auto name = arguments.choice("values", {"none", "score", "minimax", "all"}))
    effort_.values = detail_named(*name);
  if (const auto name = arguments.text("dialect")) reading_.dialect = dialect_named(*name);
  reading_.dialect.count_from = arguments.integer("count-from", 0, 1);
  if (const auto roles = arguments.text("columns")) columns_ = parse_roles(*roles);
  if (const auto side = arguments.text("to-move")) scan_side(reading_.to_move = *side);
  effort_.resources = {arguments.integer("threads", 1, 1024), arguments.size("memory")};
  reader_.set_effort(effort_);
}

AnswerScope Context::scope() const {
  return {effort_.values.value_or(Detail::all),
          !arguments_.has("no-moves"),
          {arguments_.integer("playouts", 1, max_playouts).value_or(0),
           arguments_.integer("seed", 0, INT32_MAX).value_or(1)}};
}

OnUnsolved Context::on_unsolved() const {
  return arguments_.choice("unsolved", {"error", "skip"}) == "skip" ? OnUnsolved::skip
                                                                    : OnUnsolved::error;
}

Progress& Context::show_solving() {
  meter_ = progress_meter();
  meter_watch_.emplace([this] {
    const double seconds = clock_.spent();
    if (seconds > 0.5) meter_->update({fmt::format("solving, {:.0f} s so far", seconds)});
  });
  return *meter_;
}

Oracle* Context::stored_oracle(const Rules& rules) {
  if (!reader_.path().empty() && !is_there(reader_.path())) {
    note(fmt::format("going on without the database {}, which does not exist",
                     quote(reader_.path().string())));
  }
  return reader_.stored_oracle(rules);
}

SharedRules Context::game() {
  return arguments_.has("game") ? reader_.game(arguments_.text("game").value())
                                : reader_.usual_game();
}

std::vector<const GameInfo*> Context::chosen_games() {
  if (arguments_.has("game")) return {&database().require(*game())};
  for (const UnknownGame& one : database().unknown_games()) {
    note(fmt::format("the game {} is passed over: it {}needs a newer Plybase", quote(one.name),
                     one.matches_checksum ? "" : "is damaged, or "));
  }
  std::vector<const GameInfo*> games;
  for (const GameInfo& one : database().games()) games.push_back(&one);
  return games;
}

Oracle& Context::any_oracle(const SharedRules& game) {
  Oracle* stored = stored_oracle(*game);
  return stored != nullptr ? *stored : reader_.any_oracle(game);
}

void Context::read_first_mark() {
  if (const auto mark = arguments_.choice("first", {"x", "o"}))
    reader_.state_first_mark(mark->front());
}

Located Context::position() {
  const std::vector<std::string>& words = arguments_.positional();
  const std::string board = join(words, " ");
  if (!words.empty() && trim(board).empty() && !may_have_blanks_for_cells(board))
    throw InputError("the position is empty");
  if (is_rules_path(board))
    throw InputError("{} is no position; a rules file goes after --game", quote(board));
  Located located = locate(Record::of("", board, "", arguments_.text("moves").value_or("")),
                           arguments_.text("game").value_or(""));
  if (located.game->stated_first_mark() && located.game->look().style == Style::discs)
    throw InputError("--first is for the line games; in {} Black begins", located.game->name());
  return located;
}

Located Context::locate(const Record& record, const std::string& game) {
  reading_.game = game;
  return plybase::locate(record, reading_, reader_.candidates(), notes());
}

RecordReader Context::records(const InputFile& input) {
  return records_with(input, columns_);
}

RecordReader Context::records_without_columns(const InputFile& input) {
  return records_with(input, {});
}

RecordReader Context::records_with(const InputFile& input, const ColumnRoles& columns) {
  RecordReader records(input.lines(), dialect(), columns, notes());
  if (const auto name = arguments_.text("game")) {
    records.expect_boards_of(reader_.game_if_any(*name));
  } else {
    records.expect_boards_among(reader_.candidates().stored);
  }
  return records;
}

Side Context::view(const State& state, Side usual) const {
  const auto view = arguments_.choice("view", {"first", "mover"});
  return !view ? usual : *view == "first" ? Side::first : state.to_move;
}

void Context::refuse_positional() const {
  if (arguments_.positional().empty()) return;
  throw InputError("unexpected argument {}; --help shows the usage",
                   quote(arguments_.positional().front()));
}

Weights Context::weights(const Rules& rules) const {
  const auto text = arguments_.text("weights");
  if (!text) return {};
  if (!rules.takes_weights()) {
    throw InputError("--weights is for Othello, not for {}", rules.name());
  }
  return parse_weights(*text);
}

void Context::note(const std::string& fact, const Remedy& remedy) {
  constexpr std::size_t most_notes = 100;
  if (notes_.size() > most_notes || !notes_.insert(fact).second) return;
  tell("note: " +
       (notes_.size() > most_notes ? "further notes are left out" : message_of(fact, remedy)));
}

Notes Context::notes() {
  return [this](const std::string& fact, const Remedy& remedy) { note(fact, remedy); };
}

}  // namespace plybase
