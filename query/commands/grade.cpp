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

std::vector<State> read_positions(const std::string& name, const Rules& rules, bool has_policy,
                                  Context& context) {
  const InputFile input(name);
  RecordReader records =
      has_policy ? context.records_without_columns(input) : context.records(input);
  std::vector<State> states;
  while (const std::optional<Record> record = records.next()) {
    try {
      const Located located = context.locate(*record, rules.identity());
      if (located.game->identity() == rules.identity()) {
        states.push_back(located.state);
      } else {
        context.note("positions of other games than " + rules.name() + " were passed over");
      }
    } catch (InputError& error) {
      error.prefix(fmt::format("{} line {}", input.label(), record->line));
      throw;
    }
  }
  return states;
}

GradeRequest read_request(const Arguments& arguments) {
  GradeRequest request;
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
  GradeRequest request = read_request(arguments);
  const SharedRules game = context.game();
  Oracle& oracle = context.oracle(game);
  if (const auto name = arguments.text("positions"))
    request.positions = read_positions(*name, oracle.rules(), kind == "policy", context);
  const auto opponent_name = arguments.text("opponent");
  const PlayerSetting setting{arguments,    context, *game, [&]() -> Oracle& { return oracle; },
                              request.seed, false};
  const auto opponent = opponent_name ? make_any_player(*opponent_name, setting) : nullptr;
  const std::string name = arguments.text(kind).value();
  request.opponent = opponent.get();
  const GradeReport report{
      *game, name, opponent_name,
      grade_agent(oracle, *make_any_player(kind == "player" ? name : kind + ":" + name, setting),
                  request, *progress_meter(), context.notes())};

  print(arguments.has("json") ? grade_json(report).line() : grade_text(report));
  if (picture) save_picture(grade_picture(report), *picture);
  const double rate = report.grade.totals.blunders.mean();
  if (!most_blunders || rate <= *most_blunders) return 0;
  flush_output();
  tell(fmt::format("plybase: the blunder rate {:.6g} is above --max-blunder-rate {:g}", rate,
                   *most_blunders));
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
        {"player", "PLAYER", "a built-in player"},
        {"policy", "FILE", "a table of moves; - for standard input"},
        {"engine", "COMMAND", "a shell command"},
        timeout_option,
        dialect_option,
        columns_option,
        to_move_option,
        first_option,
        {"sample", "N", "estimate from N random positions"},
        {"sample-by", "position|stage|play",
         "how to draw them (default: position, or stage for a game that is not stored whole)"},
        {"positions", "FILE", "grade these positions instead, in any form that batch reads"},
        {"opponent", "PLAYER", "also play this one; a sample by play is from those games"},
        {"seed", "N", "for the sample and for playouts (default 1)"},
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
