#include "query/report/board_text.h"

#include <algorithm>

#include "base/text.h"
#include "games/board_diagram.h"
#include "notation/names.h"
#include "query/report/wording.h"

namespace plybase {

namespace {

Ink ink_of(double value) {
  return value == 0 ? Ink::bold : value > 0 ? Ink::red : Ink::blue;
}

// On the board where each move has a place of its own, and else as a list.
std::string values_by_move(const Game& rules, const State& state, const ValueGrid& grid) {
  std::map<Move, std::string> notes;
  for (const auto& [move, value] : grid.by_move) {
    if (rules.has_rules() && !rules.look_of(state, move).from) notes[move] = grid.label(move);
  }
  if (!notes.empty()) return board_diagram(rules, state, notes) + '\n';
  std::vector<std::vector<std::string>> rows;
  rows.reserve(grid.by_move.size());
  for (const auto& [move, value] : grid.by_move)
    rows.push_back({move_label(rules, move), inked(ink_of(value), grid.label(move))});
  return table_text(rows, "lr");
}

}  // namespace

std::vector<std::string> board_rows(const Game& rules, const State& state) {
  if (rules.cell_rules() == nullptr) return printable_lines(rules.text_of(state));
  const Geometry& board = rules.cell_rules()->geometry();
  const std::string marks{'.', rules.look().side(Side::first).mark,
                          rules.look().side(Side::second).mark};
  const std::string digits = rules.board_of(state);
  std::vector<std::string> rows(board.height());
  for (int cell = 0; cell < board.cells(); ++cell) {
    rows[board.row(cell)] += has(board.blocked(), cell) ? '#' : marks[digits[cell] - '0'];
  }
  return rows;
}

std::string bare_board_text(const Game& rules, const State& state) {
  if (rules.cell_rules() == nullptr) return join(board_rows(rules, state), "\n") + "\n";
  const Geometry& board = rules.cell_rules()->geometry();
  const Look& look = rules.look();
  const std::vector<std::string> rows = board_rows(rules, state);
  std::string text;
  if (look.ground == Ground::paper && board.width() == 3 && board.height() == 3) {
    for (const std::string& row : rows) text += fmt::format("{}|{}|{}\n", row[0], row[1], row[2]);
    std::ranges::replace(text, '.', ' ');
    return text;
  }
  const std::size_t label_width = look.rows.back().size();
  text = inked(Ink::faint, std::string(label_width + 1, ' ') + join(look.columns, " ")) + '\n';
  for (std::size_t row = 0; row < rows.size(); ++row) {
    text += inked(Ink::faint, fmt::format("{:>{}}", look.rows[row], label_width));
    for (const char mark : rows[row]) text += {' ', mark};
    text += '\n';
  }
  return text;
}

std::string board_text(const Game& rules, const State& state) {
  if (!rules.look().picks_column) return bare_board_text(rules, state);
  std::string numbers(rules.look().rows.back().size(), ' ');
  for (int column = 1; column <= rules.actions(); ++column)
    numbers += fmt::format(" {}", column % 10);
  return bare_board_text(rules, state) + inked(Ink::faint, numbers) + '\n';
}

std::string grid_text(const Game& rules, const State& state, const ValueGrid& grid) {
  if (rules.cell_rules() == nullptr) return values_by_move(rules, state, grid);
  const Geometry& board = rules.cell_rules()->geometry();
  const auto figure_of = [&](int cell) {
    return (grid.estimated.contains(cell) ? "~" : "") +
           signed_decimal(grid.by_move.contains(cell) ? grid.by_move.at(cell) : 0);
  };
  std::size_t width = 0;
  for (const auto& [cell, value] : grid.by_move) {
    width = std::max(width, figure_of(cell).size());
  }
  std::string text;
  for (int cell = 0; cell < board.cells(); ++cell) {
    const bool is_legal = grid.by_move.contains(cell);
    const double value = is_legal ? grid.by_move.at(cell) : 0;
    const std::string figure = fmt::format("{:>{}}", figure_of(cell), width);
    if (figure.ends_with("+0.00")) {
      text += is_legal ? figure : inked(Ink::faint, figure);
    } else {
      text += inked(value > 0 ? Ink::red : Ink::blue, figure);
    }
    text += board.column(cell) + 1 == board.width() ? '\n' : '|';
  }
  return text;
}

std::string hint_grid_text(const Game& rules, const State& state, const ValueGrid& grid) {
  if (rules.cell_rules() == nullptr) return values_by_move(rules, state, grid);
  const Geometry& board = rules.cell_rules()->geometry();
  const Look& look = rules.look();
  const std::vector<std::string> marks = board_rows(rules, state);
  std::vector<std::vector<std::string>> rows(board.height() + 1, {""});
  for (int column = 0; column < board.width(); ++column) {
    rows[0].push_back(
        inked(Ink::faint, look.picks_column ? std::to_string(column + 1) : look.columns[column]));
  }
  for (int cell = 0; cell < board.cells(); ++cell) {
    std::vector<std::string>& row = rows[board.row(cell) + 1];
    if (!look.picks_column) row[0] = inked(Ink::faint, look.rows[board.row(cell)]);
    row.push_back({marks[board.row(cell)][board.column(cell)]});
    if (!grid.by_move.contains(cell)) continue;
    const double value = grid.by_move.at(cell);
    row.back() = inked(ink_of(value), grid.label(cell));
  }
  return table_text(rows, std::string(board.width() + 1, 'r'));
}

}  // namespace plybase
