#include "notation/board/position_parser.h"

#include <algorithm>

#include "notation/names.h"

namespace plybase {
namespace {

// Two symbols that go together, with the one that usually begins first.
using Alphabet = std::string_view;

std::vector<Alphabet> alphabets_of(const Rules& rules) {
  if (rules.look().style == Style::discs) return {"12", "1M", "xo", "*o", "bw", "DO"};
  return {"12", "1M", "xo", "OX", "oX", "Ox", "DO", "bw", "ry", "rb"};
}

bool uses(Alphabet alphabet, char32_t symbol) {
  return alphabet.find(static_cast<char>(symbol)) != Alphabet::npos;
}

// 0 and b may each be a piece or an empty cell.
void settle_empty_cells(const Rules& rules, BoardScan& scan) {
  const bool has_discs = rules.look().style == Style::discs;
  const bool has_empties = has_any(scan.cells, ".");
  const auto fill_board = [&](Alphabet marks) {
    return !has_discs && has_only(scan.cells, marks) &&
           std::abs(count(scan.cells_with(marks[0])) - count(scan.cells_with(marks[1]))) <= 1;
  };
  if (fill_board("x0")) {
    std::ranges::replace(scan.cells, '0', 'o');
  } else if (has_any(scan.cells, "0")) {
    if (has_empties && has_discs) {
      throw InputError(
          "0 may mean Black or empty on this board; write 0 1 2 or - X O for empty, "
          "Black and White");
    }
    if (has_empties || (has_any(scan.cells, "x") && !has_any(scan.cells, "o")))
      throw InputError("0 may mean a piece or an empty cell on this board; write 0 1 2 or . x o");
    std::ranges::replace(scan.cells, '0', mark::empty);
  } else if (!has_empties && !has_discs && !has_any(scan.cells, "w") && !fill_board("rb")) {
    std::ranges::replace(scan.cells, 'b', mark::empty);  // "blank", as in the UCI data sets
  }
}

Alphabet choose_alphabet(const Rules& rules, const BoardScan& scan) {
  std::vector<Alphabet> fitting = alphabets_of(rules);
  const auto find_with = [](const std::vector<Alphabet>& some, char symbol) {
    return std::ranges::find_if(some, [&](Alphabet one) { return uses(one, symbol); });
  };
  for (int cell = 0; cell < std::ssize(scan.cells); ++cell) {
    const char symbol = scan.cells[cell];
    if (symbol == mark::blocked && !has(rules.geometry().blocked(), cell)) {
      throw InputError("character {}, '#', is not a cell here, since {} is not blocked in {}",
                       scan.places[cell], rules.move_name(cell), rules.name());
    }
    if (symbol == mark::empty || symbol == mark::blocked) continue;
    std::erase_if(fitting, [&](Alphabet one) { return !uses(one, symbol); });
    if (!fitting.empty()) continue;
    const std::vector<Alphabet> all = alphabets_of(rules);
    throw InputError("character {}, {}, {}", scan.places[cell], quote_symbol(symbol),
                     find_with(all, symbol) != all.end() ? "does not go with the marks before it"
                                                         : "is not a cell of " + rules.name());
  }
  const auto with_side = find_with(fitting, scan.sides[0]);
  return with_side != fitting.end() ? *with_side : fitting.front();
}

// Custom differs on who begins, so the board or the side may say. Returns that mark.
char32_t who_began(const BoardScan& scan, Alphabet alphabet, std::optional<char32_t> usual,
                   Located& located) {
  const Rules& rules = located.rules();
  const auto required = scan.stated_first ? scan.stated_first : rules.stated_first_mark();
  if (required && uses(alphabet, *required)) return *required;
  const Position position{scan.cells_with(alphabet[0]), scan.cells_with(alphabet[1])};
  const int lead = count(position.mover) - count(position.opponent);
  auto told = uses(alphabet, scan.sides[0]) ? scan.sides[0] : usual;
  // The order of a stack may tell.
  if (lead == 0 && !told && rules.pieces_fall() && rules.why_impossible({position, Side::first}) &&
      !rules.why_impossible({position.passed(), Side::first}))
    told = alphabet[1];
  const char32_t first = alphabet[lead < 0 || (lead == 0 && told == char32_t(alphabet[1])) ? 1 : 0];
  if (position.occupied() == 0) return first;
  located.first_mark = first;
  located.first_is_assumed = lead == 0 && told != first;
  if (first == 'x' || (alphabet == "rb" && located.first_is_assumed)) {
    located.note(fmt::format("{} {} the first player, who is 1 in digits and o on printed boards",
                             to_utf8(first), located.first_is_assumed ? "was taken to be" : "is"));
  }
  return first;
}

// `marks` are those of the first player and the second.
Side side_meant(const Rules& rules, char symbol, std::string_view marks) {
  std::vector<Alphabet> pairs = {marks, "FS", "12", "1M", "bw"};
  if (rules.look().style == Style::discs) {
    pairs.insert(pairs.end(), {"xo", "*o", "DO"});
  } else if (marks[0] == '1') {
    // Beside digits, letters mean what they do in our own output.
    const bool o_begins = rules.mark_of(Side::first) == 'o';
    pairs.insert(pairs.end(), {o_begins ? "ox" : "xo", o_begins ? "OX" : "XO"});
  }
  for (const Alphabet pair : pairs) {
    if (uses(pair, symbol)) return symbol == pair[0] ? Side::first : Side::second;
  }
  throw InputError("{} is not a side on this board; use 1 for the first player or 2 for the second",
                   quote_symbol(symbol));
}

// `pieces` has the first player as its mover, here and below.
std::optional<Side> side_with_moves(const Rules& rules, Position pieces,
                                    const std::vector<int>& listed) {
  Bits cells = 0;
  for (std::size_t at = 0; at + 1 < listed.size(); at += 2) {
    if (!rules.geometry().contains(listed[at + 1], listed[at])) return std::nullopt;
    cells |= bit(rules.geometry().cell(listed[at + 1], listed[at]));
  }
  const bool fits_first = rules.placements(pieces) == cells;
  if (fits_first == (rules.placements(pieces.passed()) == cells)) return std::nullopt;
  return fits_first ? Side::first : Side::second;
}

State possible_state(const Rules& rules, Position pieces, std::optional<Side> to_move) {
  if (!to_move && !rules.counts_tell_turn() && !rules.why_impossible({pieces, Side::first})) {
    to_move = rules.placements(pieces.passed()) != 0 ? Side::second : Side::first;
    if (to_move == Side::second && rules.placements(pieces) != 0) {
      throw InputError(
          "both sides can move here, so say whose turn it is: add the side to move, "
          "1 ({}) or 2 ({})",
          side_name(rules, Side::first), side_name(rules, Side::second));
    }
  }
  const State state =
      State::of(pieces.mover, pieces.opponent, to_move ? *to_move : rules.in_turn(pieces).to_move);
  if (const auto reason = rules.why_impossible(state))
    throw ImpossiblePosition("impossible position: {}", *reason);
  return state;
}

}  // namespace

void interpret(BoardScan scan, const Beginner& beginner, Located& located) {
  const Rules& rules = located.rules();
  if (scan.width != 0 && scan.width != rules.geometry().width()) {
    throw InputError("the rows have {} cells where {} are needed for {}", scan.width,
                     rules.geometry().width(), rules.name());
  }
  settle_empty_cells(rules, scan);
  const Alphabet alphabet = choose_alphabet(rules, scan);
  if (alphabet[0] == mark::disc) {
    std::ranges::replace(scan.sides, 'b', mark::disc);
    std::ranges::replace(scan.sides, 'w', mark::circle);
  }
  const bool has_digits = alphabet[0] == '1';
  const bool either_may_begin = has_digits
                                    ? beginner.may_be_either_number && rules.counts_tell_turn()
                                    : rules.look().style != Style::discs;
  std::string marks(alphabet);
  if (either_may_begin &&
      who_began(scan, alphabet, beginner.usual_mark, located) != char32_t(marks[0]))
    std::swap(marks[0], marks[1]);

  // In the line games the counts check the side.
  if (!rules.counts_tell_turn() && scan.side_follows_cells && !has_digits &&
      uses("12M", scan.sides[0])) {
    AmbiguousInput error(
        Remedy{"write the side as a letter, or give the same number with `to-move`"},
        "{} after a board of letters may be the side to move, or a score",
        quote_symbol(scan.sides[0]));
    error.advise({"in a file, `columns board,to_move` or `columns board,-` says which"});
    throw AmbiguousInput(error);
  }
  const Position pieces{scan.cells_with(marks[0]), scan.cells_with(marks[1])};
  std::optional<Side> side;
  for (const char symbol : scan.sides) {
    const Side meant = side_meant(rules, symbol, marks);
    if (std::exchange(side, meant).value_or(meant) == meant) continue;
    throw InputError("the side is given twice, as {} and as {}", quote_symbol(scan.sides[0]),
                     quote_symbol(symbol));
  }
  if (!side && scan.lists_moves) side = side_with_moves(rules, pieces, scan.listed_moves);
  located.side_is_guessed = !side && (!rules.counts_tell_turn() || located.first_is_assumed);
  located.start = possible_state(rules, pieces, side);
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

char side_named(std::string_view typed) {
  return trim(typed).empty() ? '\0' : side_symbol(trim(Symbols(typed).text));
}

char scan_side(std::string_view typed) {
  if (const char side = side_named(typed)) return side;
  throw InputError("{} is not a side; use 1 or 2", quote(typed));
}

void set_side(BoardScan& scan, std::string_view side) {
  if (trim(side).empty()) return;
  const char stated = scan_side(side);
  // Only the same number shows that one after the cells is the side.
  if (scan.sides[0] == stated) scan.side_follows_cells = false;
  scan.sides += stated;
}

}  // namespace plybase
