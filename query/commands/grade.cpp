#include "commands/files/grade.h"
#include "analysis/grading/players.h"
#include "query/commands/command.h"
#include "query/drawing/grade_picture.h"

namespace plybase {
namespace {

int run_grade(Request& request) {
  const auto picture = picture_name(request);
  const SharedRules game = request.game();
  const GradeReport report = grade(request, game);
  request.progress().finish();
  print(request.options().is_on("json") ? grade_json(report).line() : grade_text(report));
  if (picture) save_picture(grade_picture(report), *picture);
  const auto most_blunders = request.options().real("max-blunder-rate");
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
       {"plybase grade --game tictactoe --player greedy",
        "plybase grade --game othello --policy agent.csv -o report.png",
        "plybase grade --game tictactoe --engine 'python3 my_agent.py' --max-blunder-rate 0.01"}},
      run_grade};
}

}  // namespace plybase
