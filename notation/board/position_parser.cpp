#include "notation/board/position_parser.h"

#include <algorithm>
#include <array>
#include <map>
#include <span>

#include "base/errors.h"
#include "notation/names.h"

namespace plybase {
namespace {

// Two marks that go together.
struct Alphabet {
  char32_t first;
  char32_t second;
  // Whether custom differs on who begins, so that the board or the side may say otherwise.
  bool either_may_begin;
};

constexpr std::array<Alphabet, 9> line_alphabets = {{
    {'1', '2', false},
    {'1', mark::minus_one, false},
    {'x', 'o', true},
    {mark::circle, mark::cross, true},
    {'o', mark::cross, true},
    {mark::circle, 'x', true},
    {mark::disc, mark::circle, true},
    {'b', 'w', true},
    {'r', 'y', true},
}};
constexpr std::array<Alphabet, 6> disc_alphabets = {{
    {'1', '2', false},
    {'1', mark::minus_one, false},
    {'x', 'o', false},
    {'*', 'o', false},
    {'b', 'w', false},
    {mark::disc, mark::circle, false},
}};

using CellsByMark = std::map<char32_t, Bits>;

std::string shown(const Letter& letter) {
  return letter.folded == mark::minus_one ? "'-1'" : quote(to_utf8(letter.typed));
}

std::span<const Alphabet> alphabets_of(const Rules& rules) {
  if (rules.look().style == Style::discs) return disc_alphabets;
  return line_alphabets;
}

bool uses(const Alphabet& alphabet, char32_t symbol) {
  return symbol == alphabet.first || symbol == alphabet.second;
}

bool any_uses(std::span<const Alphabet> alphabets, char32_t symbol) {
  return std::ranges::any_of(alphabets, [&](const Alphabet& one) { return uses(one, symbol); });
}

CellsByMark find_pieces(const Rules& rules, const BoardScan& scan) {
  CellsByMark marks;
  for (int cell = 0; cell < std::ssize(scan.cells); ++cell) {
    marks[scan.cells[cell].folded] |= bit(cell);
  }
  marks.erase(mark::blocked);
  const bool has_blanks = marks.erase(mark::empty) != 0;
  if (marks.contains('0')) {
    if (has_blanks && rules.look().style == Style::discs) {
      throw InputError(
          "0 may mean Black or empty on this board; write 0 1 2 or - X O for empty, "
          "Black and White");
    }
    if (has_blanks || (marks.contains('x') && !marks.contains('o'))) {
      throw InputError("0 may mean a piece or an empty cell on this board; write 0 1 2 or . x o");
    }
    marks.erase('0');
  } else if (!has_blanks && rules.look().style != Style::discs && !marks.contains('w')) {
    marks.erase('b');  // "blank", as in the UCI data sets
  }
  return marks;
}

Alphabet choose_alphabet(const Rules& rules, const BoardScan& scan, const CellsByMark& pieces) {
  const auto all = alphabets_of(rules);
  std::vector<Alphabet> fitting(all.begin(), all.end());
  for (const Letter& cell : scan.cells) {
    if (!pieces.contains(cell.folded)) continue;
    std::erase_if(fitting, [&](const Alphabet& one) { return !uses(one, cell.folded); });
    if (!fitting.empty()) continue;
    throw InputError("character {}, {}, {}", cell.place, shown(cell),
                     any_uses(all, cell.folded) ? "does not go with the marks before it"
                                                : "is not a cell of " + rules.name());
  }
  const auto with_side = std::ranges::find_if(
      fitting, [&](const Alphabet& one) { return scan.side && uses(one, scan.side->folded); });
  return with_side != fitting.end() ? *with_side : fitting.front();
}

// Puts the mark that began first in the alphabet.
void settle_who_began(const Rules& rules, const BoardScan& scan,
                      std::optional<char32_t> usual_first, CellsByMark& pieces, Alphabet& alphabet,
                      ParsedState& parsed) {
  const int lead = count(pieces[alphabet.first]) - count(pieces[alphabet.second]);
  const std::optional<char32_t> required =
      scan.stated_first ? scan.stated_first : rules.stated_first_mark();
  if (required && uses(alphabet, *required)) {
    if (*required == alphabet.second) std::swap(alphabet.first, alphabet.second);
    return;
  }
  const bool side_is_a_mark = scan.side && uses(alphabet, scan.side->folded);
  auto stated_first = side_is_a_mark ? scan.side->folded : usual_first;
  if (lead == 0 && !stated_first && rules.pieces_fall()) {
    // The order of a stack may tell.
    const Position position{pieces[alphabet.first], pieces[alphabet.second]};
    if (rules.why_impossible({position, Side::first}) &&
        !rules.why_impossible({position.passed(), Side::first}))
      stated_first = alphabet.second;
  }
  if (lead < 0 || (lead == 0 && stated_first == alphabet.second)) {
    std::swap(alphabet.first, alphabet.second);
  }
  if (pieces[alphabet.first] == 0) return;
  parsed.first_mark = alphabet.first;
  parsed.first_is_assumed = lead == 0 && stated_first != alphabet.first;
  if (alphabet.first != 'x') return;
  parsed.note = fmt::format("x {} the first player, who is 1 in digits and o on printed boards",
                            parsed.first_is_assumed ? "was taken to be" : "is");
}

Side side_meant(const Rules& rules, const Letter& side, const Alphabet& alphabet) {
  char32_t symbol = side.folded;
  if (uses(alphabet, symbol)) return symbol == alphabet.first ? Side::first : Side::second;
  if (symbol == mark::first || symbol == '1' || symbol == 'b') return Side::first;
  if (symbol == mark::second || symbol == '2' || symbol == mark::minus_one || symbol == 'w') {
    return Side::second;
  }
  if (rules.look().style == Style::discs) {
    for (const Alphabet& one : disc_alphabets) {
      if (uses(one, symbol)) return symbol == one.first ? Side::first : Side::second;
    }
  } else if (alphabet.first == '1') {
    // Beside digits, letters mean what they do in our own output.
    const Side of_o = rules.mark_of(Side::first) == 'o' ? Side::first : Side::second;
    if (symbol == 'o' || symbol == mark::circle) return of_o;
    if (symbol == 'x' || symbol == mark::cross) return other(of_o);
  }
  throw InputError("{} is not a side on this board; use 1 for the first player or 2 for the second",
                   shown(side));
}

Side side_that_can_move(const Rules& rules, Position with_first_to_move) {
  const bool first_can = rules.placements(with_first_to_move) != 0;
  const bool second_can = rules.placements(with_first_to_move.passed()) != 0;
  if (first_can && second_can) {
    throw InputError(
        "both sides can move here, so say whose turn it is: add the side to move, "
        "1 ({}) or 2 ({})",
        side_name(rules, Side::first), side_name(rules, Side::second));
  }
  return second_can ? Side::second : Side::first;
}

State possible_state(const Rules& rules, Position with_first_to_move, std::optional<Side> to_move) {
  if (!to_move && !rules.counts_tell_turn() &&
      !rules.why_impossible({with_first_to_move, Side::first})) {
    to_move = side_that_can_move(rules, with_first_to_move);
  }
  const State state = State::of(with_first_to_move.mover, with_first_to_move.opponent,
                                to_move ? *to_move : rules.in_turn(with_first_to_move).to_move);
  if (const auto reason = rules.why_impossible(state))
    throw ImpossiblePosition("impossible position: {}", *reason);
  return state;
}

}  // namespace

void check_marks_and_rows(const BoardScan& scan) {
  for (const Letter& cell : scan.cells) {
    if (cell.folded == '0' || cell.folded == mark::empty || cell.folded == mark::blocked ||
        any_uses(line_alphabets, cell.folded) || any_uses(disc_alphabets, cell.folded)) {
      continue;
    }
    throw InputError("character {}, {}, is not a cell; write 0 1 2 or . x o", cell.place,
                     shown(cell));
  }
  if (scan.uneven_rows) {
    throw InputError("the board's rows differ in length: {} and {}",
                     counted(scan.uneven_rows->first, "cell"), scan.uneven_rows->second);
  }
}

void check_cells(const Rules& rules, const BoardScan& scan) {
  check_marks_and_rows(scan);
  const int cells = rules.geometry().cells();
  const Bits wrongly_blocked = scan.blocked() & ~rules.geometry().blocked();
  if (std::ssize(scan.cells) == cells && wrongly_blocked != 0) {
    const int cell = std::countr_zero(wrongly_blocked);
    throw InputError("character {}, '#', is not a cell here, since {} is not blocked in {}",
                     scan.cells[cell].place, move_name(rules.geometry(), cell), rules.name());
  }
  if (std::ssize(scan.cells) == cells) return;
  throw InputError("the board has {} where {} are needed for {}{}",
                   counted(scan.cells.size(), "cell"), cells, rules.name(), size_hint(scan, cells));
}

bool looks_like_position(std::string_view text, std::size_t least_cells) {
  if (may_have_blanks_for_cells(text)) return true;
  try {
    const BoardScan scan = scan_board(text, [](int /*cells*/) { return true; });
    check_marks_and_rows(scan);
    return scan.cells.size() >= least_cells &&
           (text.find('\'') != std::string_view::npos ||
            std::ranges::any_of(scan.cells, [](const Letter& cell) { return cell.place != 0; }));
  } catch (const InputError&) {
    return false;
  }
}

std::string size_hint(const BoardScan& scan, int cells_needed) {
  const auto is_digit = [](const Letter& cell) { return cell.folded >= '0' && cell.folded <= '2'; };
  const bool may_have_lost_zeros = std::ssize(scan.cells) < cells_needed && !scan.width &&
                                   std::ranges::all_of(scan.cells, is_digit);
  return may_have_lost_zeros ? "; spreadsheets drop leading zeros unless the column is text" : "";
}

ParsedState interpret(const Rules& rules, BoardScan scan, const Beginner& beginner) {
  if (scan.width && *scan.width != rules.geometry().width()) {
    throw InputError("the rows have {} cells where {} are needed for {}", *scan.width,
                     rules.geometry().width(), rules.name());
  }
  CellsByMark pieces = find_pieces(rules, scan);
  Alphabet alphabet = choose_alphabet(rules, scan, pieces);

  if (scan.side && alphabet.first == mark::disc) {
    if (scan.side->folded == 'b') scan.side->folded = mark::disc;
    if (scan.side->folded == 'w') scan.side->folded = mark::circle;
  }
  ParsedState parsed;
  if (alphabet.either_may_begin || (beginner.may_be_either_number && rules.counts_tell_turn()))
    settle_who_began(rules, scan, beginner.usual_mark, pieces, alphabet, parsed);

  if (scan.side && scan.side_again &&
      side_meant(rules, *scan.side, alphabet) != side_meant(rules, *scan.side_again, alphabet)) {
    throw InputError("the side is given twice, as {} and as {}", shown(*scan.side),
                     shown(*scan.side_again));
  }
  // In the line games the counts check the side.
  if (!rules.counts_tell_turn() && scan.side_follows_cells && scan.side && alphabet.first != '1' &&
      is_one_of(scan.side->folded, U"12M")) {
    AmbiguousInput error(
        Remedy{"write the side as a letter, or give the same number with `to-move`"},
        "{} after a board of letters may be the side to move, or a score", shown(*scan.side));
    error.advise({"in a file, `columns board,to_move` or `columns board,-` says which"});
    throw AmbiguousInput(error);
  }
  parsed.side_is_guessed = !scan.side && (!rules.counts_tell_turn() || parsed.first_is_assumed);
  parsed.state = possible_state(
      rules, {pieces[alphabet.first], pieces[alphabet.second]},
      scan.side ? std::optional(side_meant(rules, *scan.side, alphabet)) : std::nullopt);
  return parsed;
}

State state_of_digits(const Rules& rules, const std::uint8_t* cells, int to_move) {
  Position pieces;
  for (int cell = 0; cell < rules.geometry().cells(); ++cell) {
    if (cells[cell] > 2)
      throw InputError("cell {} is {}, but a cell is 0, 1 or 2", cell, cells[cell]);
    pieces.mover |= Bits{cells[cell] & 1U} << cell;
    pieces.opponent |= Bits{cells[cell] / 2U} << cell;
  }
  if (to_move < 0 || to_move > 2)
    throw InputError("the side to move is {}, but a side is 1 or 2", to_move);
  return possible_state(rules, pieces,
                        to_move == 0 ? std::nullopt : std::optional(static_cast<Side>(to_move)));
}

void set_side(BoardScan& scan, std::string_view side) {
  if (trim(side).empty()) return;
  const Letter stated = scan_side(side);
  // Only the same number shows that one after the cells is the side.
  if (!scan.side || scan.side->folded == stated.folded) scan.side_follows_cells = false;
  (scan.side ? scan.side_again : scan.side) = stated;
}

}  // namespace plybase
