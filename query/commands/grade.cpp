#include <algorithm>

#include "notation/transcript.h"
#include "query/commands/any_player.h"
#include "query/commands/command.h"
#include "query/commands/input_file.h"
#include "query/drawing/grade_picture.h"
#include "terminal/console.h"
#include "terminal/meter.h"

namespace plybase {
namespace {

// The one of --player, --policy and --engine that is given.
std::string agent_kind(const Arguments& arguments) {
  std::vector<std::string> given;
  for (const char* kind : {"player", "policy", "engine"}) {
    if (arguments.has(kind)) given.emplace_back(kind);
  }
  if (given.size() != 1) {
    throw InputError("grade needs exactly one of --player, --policy and --engine");
  }
  return given.front();
}

// The moves of a line that `sample` has written.
std::optional<std::vector<Move>> moves_in_tags(const Located& located) {
  const Rules& rules = *located.game;
  const auto tag = std::ranges::find(located.tags, "transcript", &Tags::value_type::first);
  try {
    const std::vector<Move> moves = tag == located.tags.end()
                                        ? std::vector<Move>()
                                        : parse_transcript(rules, rules.start_state(), tag->second);
    if (replay(rules, rules.start_state(), moves) == located.state) return moves;
  } catch (const InputError&) {
    // A column of that name may hold anything.
  }
  return std::nullopt;
}

void read_positions(const std::string& name, const Rules& rules, bool has_policy, Context& context,
                    GradeRequest& request) {
  const InputFile input(name);
  RecordReader records =
      has_policy ? context.records_without_columns(input) : context.records(input);
  std::vector<GivenPosition>& positions = request.positions.emplace();
  request.row_name = input.label() + " line";
  while (const std::optional<Record> record = records.next()) {
    try {
      const Located located = context.locate(*record, rules.identity());
      if (located.game->identity() == rules.identity()) {
        Turn turn = Turn::after(rules, located.start, located.moves);
        if (!turn.history) turn.history = moves_in_tags(located);
        positions.push_back({std::move(turn), record->line});
      } else {
        context.note("positions of other games than " + rules.name() + " were passed over");
      }
    } catch (InputError& error) {
      error.prefix(fmt::format("{} line {}", input.label(), record->line));
      throw;
    }
  }
}

GradeRequest read_request(const Arguments& arguments, const Context& context) {
  GradeRequest request;
  request.on_unsolved = context.on_unsolved();
  request.playouts = arguments.integer("playouts", 1, max_playouts);
  request.sample = arguments.integer("sample", 1, 100'000'000);
  request.seed = arguments.integer("seed", 0, INT32_MAX).value_or(1);
  if (const auto by = arguments.choice("sample-by", {"position", "stage", "play"}))
    request.sample_by = sampling_named(*by);
  if (const auto scale = arguments.choice("value-scale", {"outcome", "score"})) {
    request.value_scale = *scale == "score" ? ValueScale::score : ValueScale::outcome;
  }
  return request;
}

int run_grade(const Arguments& arguments, Context& context) {
  context.refuse_positional();
  context.read_first_mark();
  const std::string kind = agent_kind(arguments);
  const auto picture = arguments.text("output");
  if (picture) check_picture_name(*picture);
  const auto most_blunders = arguments.real("max-blunder-rate", 0, 1);
  GradeRequest request = read_request(arguments, context);
  const SharedRules game = context.game();
  Oracle& oracle = context.oracle(game);
  if (const auto name = arguments.text("positions"))
    read_positions(*name, oracle.rules(), kind == "policy", context, request);
  const auto opponent_name = arguments.text("opponent");
  PlayerSetting setting{arguments, context, *game, [&]() -> Oracle& { return oracle; },
                        request.seed};
  const auto opponent = opponent_name ? make_any_player(*opponent_name, setting) : nullptr;
  const std::string name = arguments.text(kind).value();
  request.opponent = opponent.get();
  const bool counts = arguments.choice("illegal", {"error", "count"}) == "count";
  setting.on_illegal = counts ? OnIllegal::count : OnIllegal::advise;
  const GradeReport report{
      *game, name, opponent_name,
      grade_agent(oracle, *make_any_player(kind == "player" ? name : kind + ":" + name, setting),
                  request, *progress_meter(), context.notes())};

  print(arguments.has("json") ? grade_json(report).line() : grade_text(report));
  if (picture) save_picture(grade_picture(report), *picture);
  const double rate = report.grade.bounds_of(report.grade.totals.blunders, 1).high;
  if (!most_blunders || rate <= *most_blunders) return 0;
  flush_output();
  tell(fmt::format("plybase: {} {:.6g} is above --max-blunder-rate {:g}",
                   report.grade.unsolved == 0 ? "the blunder rate"
                                              : "if each unsolved position is a blunder, the rate",
                   rate, *most_blunders));
  return 1;
}

}  // namespace

Command grade_command() {
  return {
      "grade",
      "measure an agent exactly against the solved game",
      {"plybase grade (--player PLAYER | --policy FILE | --engine COMMAND) [OPTION...]",
       fmt::format("Asks the agent about every position, and reports its blunders, its exact "
                   "results against a\n"
                   "random opponent and the best one, and a game that beats it.\n\n"
                   "A player is {}.\n"
                   "A policy is CSV or JSON Lines with board and move, and perhaps to_move, "
                   "probability and value,\nor a Q-table with state, action and q.\n"
                   "An engine reads lines like \"010200000 1\" and answers each with a line like "
                   "\"b2\", or\n"
                   "\"b2 0.7 a1 0.3\", and may add \"value 0.4\".",
                   player_forms),
       {game_option,
        {"player", "PLAYER", "a built-in player, or gtp:COMMAND"},
        {"policy", "FILE", "a table of moves; - for standard input"},
        {"engine", "COMMAND", "a shell command"},
        timeout_option,
        missing_q_option,
        engine_input_option,
        {"illegal", "error|count", "count takes an illegal or unreadable reply for the worst move"},
        unsolved_option,
        dialect_option,
        columns_option,
        to_move_option,
        first_option,
        {"sample", "N", "estimate from N random positions"},
        sample_by_option,
        {"positions", "FILE", "grade these positions instead, in any form that batch reads"},
        {"opponent", "PLAYER", "also play this one; a sample by play is from those games"},
        {"playouts", "N", "for each random-play value that is not exact (default 10000)"},
        seed_option,
        {"value-scale", "outcome|score", "what the agent's values are (default: by their size)"},
        {"max-blunder-rate", "X", "exit 1 if the blunder rate is above X, from 0 to 1"},
        {"output,o", "PICTURE", "draw the report into a .png, .svg or .pdf file"},
        time_option,
        threads_option,
        memory_option,
        json_option,
        db_option},
       {"plybase grade --game tictactoe --player greedy",
        "plybase grade --game othello --policy agent.csv -o report.png",
        "plybase grade --game tictactoe --engine 'python3 my_agent.py' --max-blunder-rate 0.01"}},
      run_grade};
}

}  // namespace plybase
