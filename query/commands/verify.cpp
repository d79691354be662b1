#include <algorithm>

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

std::string summary_of(const GameInfo& game, const std::vector<BookCheck>& books,
                       const VerifyScope& scope) {
  const auto book = std::ranges::find(books, game.rules->name(), &BookCheck::game);
  if (book == books.end()) {
    return fmt::format("{}: ok, {} {}\n", game.rules->name(), counted(game.classes(), "class"),
                       scope.quick ? "match the digest" : "proven from the rules");
  }
  return fmt::format(
      "{}: ok, {} proven from the last layer; {}\n", book->game,
      counted(game.classes() - book->searched, "class"),
      book->solved_again == book->searched
          ? fmt::format("all {} of that layer solved again", with_commas(book->searched))
          : fmt::format("a sample of {} of its {} solved again, seed {}",
                        with_commas(book->solved_again), with_commas(book->searched), scope.seed));
}

int run_verify(const Arguments& arguments, Context& context) {
  context.refuse_positional();
  const VerifyScope scope{
      arguments.has("quick"),
      !arguments.has("game"),
      arguments.text("sample") == "all"
          ? std::optional<std::uint64_t>(UINT64_MAX)
          : std::optional<std::uint64_t>(arguments.integer("sample", 0, INT32_MAX)),
      static_cast<std::uint64_t>(arguments.integer("seed", 0, INT32_MAX).value_or(1)),
      context.effort().resources,
      arguments.text("scratch")};
  std::vector<BookCheck> books;
  Findings findings;
  std::vector<std::string> names;
  std::string summary;
  try {
    const std::vector<const GameInfo*> games = context.chosen_games();
    for (const GameInfo* game : games) names.push_back(game->rules->name());
    books = verify(context.database(), games, scope, findings, *progress_meter());
    for (const GameInfo* game : games) summary += summary_of(*game, books, scope);
  } catch (const SystemError& error) {
    if (!arguments.has("json")) throw;
    findings.add({"", "", 0, error.what()});
  }

  const bool ok = findings.total() == 0;
  if (arguments.has("json")) {
    Json checks = Json::array();
    for (const BookCheck& book : books) {
      checks.push(Json::object()
                      .set("game", book.game)
                      .set("searched", book.searched)
                      .set("solved_again", book.solved_again)
                      .set("seed", scope.seed));
    }
    Json problems = Json::array();
    for (const Finding& finding : findings.first()) problems.push(finding_json(finding));
    print(Json::object()
              .set("ok", ok)
              .set("quick", scope.quick)
              .set("games", names)
              .set("books", std::move(checks))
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
           {{"quick", "", "check checksums and digests only"},
            {"sample", "N",
             "how many classes of a book's last layer to solve again, or all (default: all if "
             "quick, else 20)"},
            {"seed", "N", "for that sample (default 1)"},
            threads_option,
            {"memory", "SIZE",
             "a bound, such as 500M, that is kept by using the disk (default: what is available)"},
            {"scratch", "DIR", "for what is not in memory (default: TMPDIR, or /var/tmp)"},
            game_option,
            json_option,
            db_option},
           {"plybase verify", "plybase verify --quick --db download.sqlite"}},
          run_verify};
}

}  // namespace plybase
