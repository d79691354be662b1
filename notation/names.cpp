#include "notation/names.h"

#include "base/json.h"
#include "base/text.h"

namespace plybase {
namespace {

std::string quoted_if(bool is_needed, const std::string& text) {
  if (!is_needed && !text.empty() && !text.starts_with('"') && printable(text) == text) return text;
  return std::string(trim(Json(text).line()));
}

}  // namespace

std::string board_letters(const Rules& rules, const State& state) {
  std::string letters = rules.board_of(state);
  for (char& cell : letters) cell = ".xo"[cell - '0'];
  for (const int cell : Cells(rules.geometry().blocked())) letters[cell] = '#';
  return letters;
}

std::string state_text(const Game& game, const State& state) {
  const std::string board = game.board_of(state);
  return quoted_if(trim(board) != board, board) + " " + std::to_string(number(state.to_move));
}

std::string move_word(const Game& game, Move move) {
  const std::string name = game.move_name(move);
  return quoted_if(name.find(' ') != std::string::npos, name);
}

std::string moves_text(const Game& game, const std::vector<Move>& moves) {
  std::vector<std::string> words;
  words.reserve(moves.size());
  for (const Move move : moves) words.push_back(move_word(game, move));
  return join(words, " ");
}

std::string_view side_name(const Game& rules, Side side) {
  return rules.look().side(side).name;
}

std::string_view status_name(Status status) {
  if (status == Status::playing) return "playing";
  return status == Status::pass ? "pass" : "over";
}

std::string_view outcome_word(int score) {
  if (score == 0) return "draw";
  return score > 0 ? "win" : "loss";
}

}  // namespace plybase
