#include <algorithm>

#include "base/text.h"
#include "games/notation/names.h"
#include "query/commands/command.h"
#include "query/report/answer_report.h"
#include "query/report/wording.h"
#include "terminal/console.h"
#include "terminal/meter.h"

namespace plybase {
namespace {

// Solving each move of a longer endgame would keep the user waiting.
constexpr int max_unstored_empties = 16;

struct Judgement {
  // For the mover, before the move and after it.
  int score = 0;
  int move_score = 0;
  std::vector<Move> best;

  int regret() const { return score - move_score; }
  bool turns_result() const { return sign(score) != sign(move_score); }
};

struct ReviewedMove {
  State before;
  Move move;
  // None where the position is too large to solve.
  std::optional<Judgement> judgement;
};

std::vector<ReviewedMove> review(Oracle& oracle, const Located& located, Progress& progress) {
  const Rules& rules = oracle.rules();
  std::vector<ReviewedMove> reviewed;
  State state = located.start;
  for (const Move move : located.moves) {
    progress.update({"reviewing", reviewed.size(), located.moves.size(), "moves"});
    ReviewedMove& entry = reviewed.emplace_back(ReviewedMove{state, move, std::nullopt});
    const int most_empties =
        oracle.store() != nullptr ? max_empties_for_minimax : max_unstored_empties;
    if (rules.geometry().empties(state.position) <= most_empties ||
        oracle.is_stored(state.position)) {
      const std::vector<RatedMove> moves = rate_moves(oracle, state);
      entry.judgement = {moves.front().values.score,
                         std::ranges::find(moves, move, &RatedMove::move)->values.score,
                         best_moves(moves)};
    }
    state = rules.play(state, move);
  }
  if (!reviewed.back().judgement) {
    throw LimitError(
        "{} is not stored, so only moves with at most {} empty cells can be reviewed, and this "
        "game "
        "ends before that",
        rules.name(), max_unstored_empties);
  }
  return reviewed;
}

Json review_json(const Located& located, const std::vector<ReviewedMove>& reviewed) {
  const Geometry& board = located.game->geometry();
  Json moves = Json::array();
  for (const auto& [before, move, judgement] : reviewed) {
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
            .set("best", judgement ? Json(move_names(board, judgement->best)) : Json::array()));
  }
  return position_json(*located.game, located.start).set("moves", std::move(moves));
}

std::string review_text(const Located& located, const std::vector<ReviewedMove>& reviewed) {
  const Rules& rules = *located.game;
  std::vector<std::vector<std::string>> rows = {
      {"#", "side", "move", "score", "gave away", "better"}};
  std::string turns;
  std::size_t unjudged = 0;
  for (std::size_t i = 0; i < reviewed.size(); ++i) {
    const auto& [before, move, judgement] = reviewed[i];
    if (!judgement) {
      ++unjudged;
      continue;
    }
    const std::string side(side_name(rules, before.to_move));
    const std::string name = move_name(rules.geometry(), move);
    const bool is_mistake = judgement->regret() > 0;
    rows.push_back({std::to_string(i + 1), side, is_mistake ? inked(Ink::bold, name) : name,
                    signed_integer(judgement->move_score),
                    is_mistake ? std::to_string(judgement->regret()) : "",
                    is_mistake ? moves_text(rules.geometry(), judgement->best) : ""});
    if (!judgement->turns_result()) continue;
    turns +=
        fmt::format("The result turned at move {}: {}'s {} changed a {} into a {}.\n", i + 1, side,
                    name, outcome_word(judgement->score), outcome_word(judgement->move_score));
  }
  const ReviewedMove& last = reviewed.back();
  const bool is_over = rules.status(located.state.position) == Status::over;
  return (unjudged == 0 ? ""
                        : fmt::format("The first {} came too early to be solved.\n\n",
                                      counted(unjudged, "move"))) +
         table_text(rows, "rllrrl") + "\n" +
         (turns.empty() ? "The result never turned.\n" : turns) +
         fmt::format("{}: {}.\n", is_over ? "Final result" : "With perfect play from here",
                     result_words(rules, last.before.to_move, last.judgement.value().move_score));
}

int run(const Arguments& arguments, Context& context) {
  const Located located = context.position();
  if (located.moves.empty()) throw InputError("review needs a game, as in --moves 'b2 b1 a1'");
  const std::vector<ReviewedMove> reviewed =
      review(context.oracle(located.game), located, *progress_meter());
  print(arguments.has("json") ? review_json(located, reviewed).line()
                              : review_text(located, reviewed));
  return 0;
}

}  // namespace

Command review_command() {
  return {"review",
          "what each move of a game gave away",
          {"plybase review [POSITION [SIDE]] --moves TRANSCRIPT [OPTION...]",
           "Lists each move's score for its player, what it gave away, the better moves, and where "
           "the\n"
           "result turned.",
           {game_option, {"moves", "TRANSCRIPT", "the game to review"}, json_option, db_option},
           {"plybase review --moves 'b2 b1 a1 c3 a3'",
            "plybase review --game othello --moves b1c1d3a1b4"}},
          run};
}

}  // namespace plybase
