#include "query/report/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "base/text.h"
#include "terminal/console.h"

namespace plybase {
namespace {

// In characters, leaving out colour codes.
std::size_t shown_width(std::string_view text) {
  return std::ranges::count_if(without_ink(text), [](char byte) { return (byte & 0xC0) != 0x80; });
}

std::string margin(const Game& rules, int score) {
  return rules.wins_have_margins() ? fmt::format(" by {}", std::abs(score)) : "";
}

std::string_view winner(const Game& rules, Side side, int score) {
  return side_name(rules, score > 0 ? side : other(side));
}

}  // namespace

std::string percent(double chance) {
  if (chance > 1e-12 && chance < 0.0005) return "<0.1%";
  if (chance < 1 - 1e-12 && chance >= 0.9995) return ">99.9%";
  return fmt::format("{:.1f}%", chance * 100);
}

std::string result_words(const Game& rules, Side side, int score) {
  if (score == 0) return "a draw";
  return fmt::format("{} wins{}", winner(rules, side, score), margin(rules, score));
}

std::string verdict(const Game& rules, Side to_move, const Values& values) {
  if (values.is_endless) return "An endless draw";
  if (!values.has_distance)
    return values.score == 0 ? "Draw" : result_words(rules, to_move, values.score);
  if (values.distance == 0) {
    if (values.score == 0) return "The game is a draw";
    return fmt::format("{} has won{}", winner(rules, to_move, values.score),
                       margin(rules, values.score));
  }
  return fmt::format("{} in {}",
                     values.score == 0 ? "Draw" : result_words(rules, to_move, values.score),
                     counted(values.distance, "move"));
}

std::string whose_moves(const Game& rules, Side to_move, const Values& values) {
  if (rules.has_passes()) return "That counts both players' moves, but no passes.";
  if (rules.cell_rules() == nullptr) return "That counts both players' moves.";
  const Side side = values.score < 0 ? other(to_move) : to_move;
  const int own = (values.distance + (side == to_move ? 1 : 0)) / 2;
  return fmt::format("That counts both players' moves: {} of them {} {}'s.", own,
                     own == 1 ? "is" : "are", side_name(rules, side));
}

std::string turn_line(const Game& rules, const State& state) {
  const std::string_view side = side_name(rules, state.to_move);
  const Status status = rules.status(state);
  if (status == Status::over) return fmt::format("Game over; {} would move next", side);
  std::string line = fmt::format("{} to move", side);
  if (const std::string mark{rules.look().side(state.to_move).mark}; mark[0] != 0 && mark != side)
    line += " (" + mark + ")";
  return status == Status::pass ? line + ", and must pass" : line;
}

std::string move_label(const Game& rules, Move move) {
  const std::string name = printable(move_word(rules, move));
  return rules.look().picks_column ? fmt::format("{} ({})", rules.action_of(move) + 1, name) : name;
}

std::string moves_label(const Game& rules, const std::vector<Move>& moves) {
  if (!rules.look().picks_column) return printable(moves_text(rules, moves));
  std::vector<std::string> columns;
  columns.reserve(moves.size());
  for (const Move move : moves) columns.push_back(std::to_string(rules.action_of(move) + 1));
  return join(columns, " ");
}

std::string table_text(const std::vector<std::vector<std::string>>& rows,
                       std::string_view alignment) {
  std::vector<std::size_t> widths(alignment.size());
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], shown_width(row[i]));
    }
  }
  std::string text;
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - shown_width(row[i]), ' ');
      line += (alignment[i] == 'r' ? padding + row[i] : row[i] + padding) + "  ";
    }
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

std::string inked(Ink ink, const std::string& text) {
  static const bool is_wanted = wants_colour();
  constexpr std::array<int, 4> codes = {1, 2, 31, 94};
  return is_wanted ? fmt::format("\x1b[{}m{}\x1b[0m", codes[static_cast<std::size_t>(ink)], text)
                   : text;
}

std::string without_ink(std::string_view text) {
  std::string plain;
  for (bool is_code = false; const char byte : text) {
    is_code = is_code || byte == '\x1b';
    if (!is_code) plain += byte;
    is_code = is_code && byte != 'm';
  }
  return plain;
}

}  // namespace plybase
