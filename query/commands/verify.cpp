#include <algorithm>

#include "analysis/verify/verify.h"
#include "base/text.h"
#include "query/commands/command.h"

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
  return fmt::format("{} {}{}: {}", finding.game, printable(finding.board),
                     finding.to_move == 0 ? "" : fmt::format(" {}", finding.to_move),
                     finding.problem);
}

std::string summary_of(const std::string& name, std::uint64_t classes,
                       const std::vector<BookCheck>& books, const VerifyScope& scope) {
  const auto book = std::ranges::find(books, name, &BookCheck::game);
  if (book == books.end()) {
    return fmt::format("{}: ok, {} {}\n", name, counted(classes, "class"),
                       scope.quick ? "match the digest" : "proven from the rules");
  }
  return fmt::format(
      "{}: ok, {} proven from the last layer; {}\n", book->game,
      counted(classes - book->searched, "class"),
      book->solved_again == book->searched
          ? fmt::format("all {} of that layer solved again", with_commas(book->searched))
          : fmt::format("a sample of {} of its {} solved again, seed {}",
                        with_commas(book->solved_again), with_commas(book->searched), scope.seed));
}

std::optional<std::uint64_t> book_sample(const Options& options) {
  const auto text = options.text("sample");
  if (!text) return std::nullopt;
  if (text == "all") return UINT64_MAX;
  if (const int count = options.integer("sample").value_or(-1); count >= 0) return count;
  throw InputError("--sample needs a whole number from 0 up, or all, not {}", quote(*text));
}

}  // namespace

int run_verify(Request& request) {
  const Options& options = request.options();
  const VerifyScope scope{
      options.is_on("quick"),     !options.has("game"),
      book_sample(options),       static_cast<std::uint64_t>(options.integer("seed").value()),
      request.effort().resources, options.text("scratch")};
  std::vector<BookCheck> books;
  Findings findings;
  std::vector<std::string> names;
  std::string summary;
  try {
    const ChosenGames games = request.chosen_games();
    for (const GameInfo* game : games.tables) names.push_back(game->rules->name());
    for (const GraphInfo* graph : games.graphs) names.push_back(graph->name);
    books = verify(request.reader().database(), games, scope, findings, request.progress());
    for (const GameInfo* game : games.tables)
      summary += summary_of(game->rules->name(), game->classes(), books, scope);
    for (const GraphInfo* graph : games.graphs) {
      summary += graph->rules ? summary_of(graph->name, graph->classes, books, scope)
                              : fmt::format("{}: ok, {} {}\n", graph->name,
                                            counted(graph->positions, "position"),
                                            scope.quick ? "match the digest"
                                                        : "proven from their moves and results");
    }
  } catch (const SystemError& error) {
    if (!options.is_on("json")) throw;
    findings.add({"", "", 0, error.what()});
  }

  request.progress().finish();
  const bool ok = findings.total() == 0;
  if (options.is_on("json")) {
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

}  // namespace plybase
