#include "analysis/verify/verify.h"

#include "base/json.h"
#include "base/text.h"
#include "query/commands/command.h"
#include "terminal/console.h"
#include "terminal/meter.h"

namespace plybase {
namespace {

Json finding_json(const Finding& finding) {
  const auto unless_empty = [](const std::string& text) {
    return text.empty() ? Json() : Json(text);
  };
  return Json::object()
      .set("game", unless_empty(finding.game))
      .set("board", unless_empty(finding.board))
      .set("to_move", finding.to_move == 0 ? Json() : Json(finding.to_move))
      .set("problem", finding.problem);
}

std::string finding_text(const Finding& finding) {
  if (finding.game.empty()) return finding.problem;
  if (finding.board.empty()) return fmt::format("{}: {}", finding.game, finding.problem);
  return fmt::format("{} {} {}: {}", finding.game, finding.board, finding.to_move, finding.problem);
}

int run(const Arguments& arguments, Context& context) {
  context.refuse_positional();
  const bool quick = arguments.has("quick");
  Findings findings;
  std::vector<std::string> names;
  std::string summary;
  try {
    const std::vector<const GameInfo*> games = context.chosen_games();
    for (const GameInfo* game : games) {
      names.push_back(game->rules->name());
      summary += fmt::format("{}: ok, {} {}\n", names.back(), counted(game->classes(), "class"),
                             quick ? "match the digest" : "proven from the rules");
    }
    verify(context.database(), games, {quick, !arguments.has("game")}, findings, *progress_meter());
  } catch (const SystemError& error) {
    if (!arguments.has("json")) throw;
    findings.add({"", "", 0, error.what()});
  }

  const bool ok = findings.total() == 0;
  if (arguments.has("json")) {
    Json problems = Json::array();
    for (const Finding& finding : findings.first()) problems.push(finding_json(finding));
    print(Json::object()
              .set("ok", ok)
              .set("quick", quick)
              .set("games", names)
              .set("problems", std::move(problems))
              .line());
  } else {
    for (const Finding& finding : findings.first()) print(finding_text(finding) + "\n");
    if (ok) print(summary);
  }
  if (ok) return 0;
  throw DamagedFile("verification failed with {}, the first: {}",
                    counted(findings.total(), "problem"), finding_text(findings.first().front()));
}

}  // namespace

Command verify_command() {
  return {"verify",
          "prove every stored value from the rules",
          {"plybase verify [OPTION...]",
           "Solves each game of the database again with the plain rules, and checks every class, "
           "value,\n"
           "view row and digest. It names the first positions that fail, and then exits 1.",
           {{"quick", "", "check checksums and digests only"}, game_option, json_option, db_option},
           {"plybase verify", "plybase verify --quick --db download.sqlite"}},
          run};
}

}  // namespace plybase
