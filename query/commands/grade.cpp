#include "query/commands/command.h"
#include "query/drawing/grade_picture.h"
#include "query/agents/engine.h"
#include "analysis/grading/players.h"
#include "query/input/input_file.h"
#include "terminal/console.h"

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

std::unique_ptr<Policy> read_policy(const std::string& name, const Rules& rules, Context& context) {
  const InputFile input(name);
  RecordReader records(input.descriptor(), input.label(),
                       [&](const std::string& text) { context.note(text); });
  auto policy = std::make_unique<Policy>(rules, records, input.label());
  for (const std::string& note : policy->notes()) context.note(note);
  return policy;
}

int run(const Arguments& arguments, Context& context) {
  context.refuse_positional();
  const std::string kind = agent_kind(arguments);
  const auto picture = arguments.text("output");
  if (picture) check_picture_name(*picture);
  const auto most_blunders = arguments.real("max-blunder-rate", 0, 1);
  const auto sample = arguments.integer("sample", 1, 100'000'000);
  const int seed = arguments.integer("seed", 0, INT32_MAX).value_or(1);
  const double timeout = arguments.real("timeout", 0.001, 1e6).value_or(10);
  Oracle& oracle = context.database().oracle(*context.game());
  const Rules& rules = oracle.rules();

  GradeReport report{rules, arguments.text(kind).value(), {}, std::nullopt};
  const auto grade = [&](Agent& agent) {
    report.grade = sample ? grade_sample(oracle, agent, *sample, seed, *progress_meter())
                          : grade_whole(oracle, agent, *progress_meter());
  };
  if (kind == "player") {
    grade(*make_player(
        report.agent, rules, [&]() -> Oracle& { return oracle; }, seed));
  } else if (kind == "policy") {
    const auto policy = read_policy(report.agent, rules, context);
    grade(*policy);
    report.coverage = policy->coverage();
  } else {
    Engine engine(rules, report.agent, timeout);
    grade(engine);
  }

  print(arguments.has("json") ? grade_json(report).line() : grade_text(report));
  if (picture) save_picture(grade_picture(report), *picture);
  const double rate = report.grade.totals.blunder_rate();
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
                   "probability and value.\n"
                   "An engine reads lines like \"010200000 1\" and answers each with a line like "
                   "\"b2\", or\n"
                   "\"b2 0.7 a1 0.3\", and may add \"value 0.4\".",
                   player_forms),
       {game_option,
        {"player", "PLAYER", "a built-in player"},
        {"policy", "FILE", "a table of moves; - for standard input"},
        {"engine", "COMMAND", "a shell command"},
        {"timeout", "SECONDS", "for each of the engine's answers (default 10)"},
        {"sample", "N", "estimate from N random positions"},
        {"seed", "N", "for the sample and for playouts (default 1)"},
        {"max-blunder-rate", "X", "exit 1 if the blunder rate is above X, from 0 to 1"},
        {"output,o", "PICTURE", "draw the report into a .png, .svg or .pdf file"},
        json_option,
        db_option},
       {"plybase grade --game tictactoe --player greedy",
        "plybase grade --game othello --policy agent.csv -o report.png",
        "plybase grade --game tictactoe --engine 'python3 my_agent.py' --max-blunder-rate 0.01"}},
      run};
}

}  // namespace plybase
