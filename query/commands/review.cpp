#include "analysis/review.h"
#include "base/text.h"
#include "notation/names.h"
#include "query/commands/bad_entries.h"
#include "query/commands/command.h"
#include "query/report/answer_report.h"
#include "query/report/output_file.h"
#include "query/report/wording.h"
#include "terminal/console.h"
#include "terminal/meter.h"

namespace plybase {
namespace {

// The first player's score at the end of the game, or with perfect play from where it stops.
std::optional<int> final_score(const Located& located, const ReviewedMove& last) {
  const Rules& rules = *located.game;
  const int view = located.state.to_move == Side::first ? 1 : -1;
  if (rules.status(located.state.position) == Status::over)
    return view * rules.final_score(located.state.position);
  return last.judgement ? std::optional(-view * last.judgement->move_score) : std::nullopt;
}

Json estimate_json(const Geometry& board, const Judgement& estimate) {
  return Json::object()
      .set("depth", review_depth)
      .set("value", plain_value(estimate.score))
      .set("move_value", plain_value(estimate.move_score))
      .set("best", move_names(board, estimate.best));
}

Json review_json(const Located& located, const std::vector<ReviewedMove>& reviewed) {
  const Geometry& board = located.game->geometry();
  Json moves = Json::array();
  for (const auto& [before, move, judgement, estimate] : reviewed) {
    moves.push(
        Json::object()
            .set("move", move_name(board, move))
            .set("action", located.game->action_of(move))
            .set("board", board_digits(board, before))
            .set("to_move", number(before.to_move))
            .set("score", judgement ? Json(judgement->score) : Json())
            .set("move_score", judgement ? Json(judgement->move_score) : Json())
            .set("regret", judgement ? Json(judgement->regret()) : Json())
            .set("turns_result", judgement ? Json(judgement->turns_result()) : Json())
            .set("best", judgement ? Json(move_names(board, judgement->best)) : Json::array())
            .set("estimate", estimate ? estimate_json(board, *estimate) : Json()));
  }
  return position_json(*located.game, located.start)
      .set("status", status_name(located.game->status(located.state.position)))
      .set("result", final_score(located, reviewed.back()))
      .set("moves", std::move(moves));
}

std::string review_text(const Located& located, const std::vector<ReviewedMove>& reviewed) {
  const Rules& rules = *located.game;
  std::vector<std::vector<std::string>> rows = {
      {"#", "side", "move", "score", "gave away", "better"}};
  std::string turns;
  std::size_t unjudged = 0;
  for (std::size_t i = 0; i < reviewed.size(); ++i) {
    const auto& [before, move, judgement, estimate] = reviewed[i];
    const std::string side(side_name(rules, before.to_move));
    const std::string name = move_label(rules, move);
    if (estimate) {
      ++unjudged;
      rows.push_back({std::to_string(i + 1), side, name,
                      "~" + value_text(estimate->move_score, true), "",
                      estimate->regret() > 0 ? "~" + moves_label(rules, estimate->best) : ""});
    }
    if (!judgement) continue;
    const bool is_mistake = judgement->regret() > 0;
    rows.push_back({std::to_string(i + 1), side, is_mistake ? inked(Ink::bold, name) : name,
                    signed_integer(judgement->move_score),
                    is_mistake ? std::to_string(judgement->regret()) : "",
                    is_mistake ? moves_label(rules, judgement->best) : ""});
    if (!judgement->turns_result()) continue;
    turns +=
        fmt::format("The result turned at move {}: {}'s {} changed a {} into a {}.\n", i + 1, side,
                    name, outcome_word(judgement->score), outcome_word(judgement->move_score));
  }
  if (turns.empty())
    turns = unjudged == 0 ? "The result never turned.\n"
                          : "The result did not turn at a solved move.\n";
  if (unjudged != 0) {
    turns = fmt::format(
                "~ marks an estimate at depth {}, for the {} that could not be solved; --time "
                "allows more.\n",
                review_depth, counted(unjudged, "move")) +
            turns;
  }
  const std::optional<int> result = final_score(located, reviewed.back());
  const bool is_over = rules.status(located.state.position) == Status::over;
  return table_text(rows, "rllrrl") + "\n" + turns +
         (result
              ? fmt::format("{}: {}.\n", is_over ? "Final result" : "With perfect play from here",
                            result_words(rules, Side::first, *result))
              : "The game is unfinished, and its last position was not solved.\n");
}

std::string reviewed_game(const Arguments& arguments, Context& context, const Located& located,
                          std::optional<std::size_t> line) {
  const std::vector<ReviewedMove> reviewed =
      review(context.oracle(located.game), located, context.scope().detail, *progress_meter());
  if (!arguments.has("json")) return review_text(located, reviewed);
  Json json = review_json(located, reviewed);
  if (line) json.set("input_line", std::uint64_t{*line});
  return json.line();
}

int review_file(const Arguments& arguments, Context& context, const InputFile& input) {
  RecordReader records = context.records(input);
  BadEntries bad(input.label());
  int games = 0;
  while (const std::optional<Record> record = records.next()) {
    if (++games; !arguments.has("json"))
      print(fmt::format("{}Game {}, at line {}\n", games > 1 ? "\n" : "", games, record->line));
    try {
      const Located located = context.locate(*record, arguments.text("game").value_or(""));
      if (located.moves.empty())
        throw InputError("this is a position, and review needs a game's moves");
      print(reviewed_game(arguments, context, located, record->line));
    } catch (const InputError& error) {
      Json json = bad.add(record->line, error);
      print(arguments.has("json") ? json.set("input_line", std::uint64_t{record->line}).line()
                                  : "It cannot be reviewed: " + message_of(error) + "\n");
    }
    flush_output();
    context.reader().release();
  }
  if (games == 0) throw InputError("{} has no games", input.label());
  bad.throw_if_any();
  return 0;
}

int run_review(const Arguments& arguments, Context& context) {
  const std::vector<std::string>& words = arguments.positional();
  const bool is_one_word = words.size() == 1 && !arguments.has("moves") && words[0].size() < 4096;
  std::error_code ignored;
  const std::string extension = is_one_word ? extension_of(words[0]) : "";
  if (is_one_word &&
      (words[0] == "-" || std::filesystem::exists(words[0], ignored) || extension == ".ggf" ||
       extension == ".pgn" || extension == ".wtb" || extension == ".txt"))
    return review_file(arguments, context, InputFile(words[0]));
  const Located located = context.position();
  if (located.moves.empty())
    throw InputError("review needs a game, as in --moves 'b2 b1 a1', or a file of games");
  print(reviewed_game(arguments, context, located, std::nullopt));
  return 0;
}

}  // namespace

Command review_command() {
  return {"review",
          "what each move of a game gave away",
          {"plybase review (FILE | [POSITION [SIDE]] --moves TRANSCRIPT) [OPTION...]",
           "Lists each move's score for its player, what it gave away, the better moves, and where "
           "the\n"
           "result turned. A file has games in GGF, PGN or WTHOR, or a transcript on each line.",
           {game_option,
            {"moves", "TRANSCRIPT", "the game to review"},
            dialect_option,
            columns_option,
            to_move_option,
            values_option,
            time_option,
            threads_option,
            memory_option,
            json_option,
            db_option},
           {"plybase review --moves 'b2 b1 a1 c3 a3'",
            "plybase review --game connect4 --moves 4455667", "plybase review games.pgn --time 5"}},
          run_review};
}

}  // namespace plybase
