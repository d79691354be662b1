// OpenSpiel: a state as it prints itself, its JSON, its observation tensor, and its actions as
// numbers or as strings. Its x always begins.
#include <algorithm>

#include "notation/dialects/recoding.h"

namespace plybase {
namespace {

bool stands_on_last_row(const Geometry& board, const BoardScan& scan) {
  const Bits empty = scan.cells_with(mark::empty);
  return (empty >> board.width() & ~empty) == 0;
}

// Then the board also stands upside down.
bool has_only_whole_columns(const Rules& rules, const State& state) {
  const Geometry& board = rules.geometry();
  const Bits occupied = state.position.occupied();
  return count(occupied & low_bits(board.width())) * board.height() == count(occupied);
}

const char* openspiel_doubt(const Record& given, const Located& reading) {
  const bool stands_both_ways = reading.rules().pieces_fall() && board_has(given, "[") &&
                                board_has(given, "x") &&
                                has_only_whole_columns(reading.rules(), reading.start);
  return stands_both_ways ? "the rows may go from the top down, or from the bottom up" : nullptr;
}

// Its side 1 is then Plybase's 2, which the counts do not give away in Othello.
bool has_side_zero(const Record& given, const Located& reading) {
  return !reading.rules().counts_tell_turn() &&
         (given[Record::to_move] == "0" || given[Record::player] == "0");
}

// Of "x3 o4" where pieces fall, and otherwise of "x(0,0) o(1,1)". Nothing for any other text.
std::optional<std::string> transcript_of_actions(std::string_view text, bool pieces_fall) {
  if (!has_any(text.substr(0, 3), "xo") || has_any(text, "(") == pieces_fall) return std::nullopt;
  const std::vector<std::string_view> words = cut(text, " \t\r\n,[]()'\"");
  const std::size_t step = pieces_fall ? 1 : 3;
  std::string transcript;
  for (std::size_t at = 0; at < words.size(); at += step) {
    if (at + step > words.size() || !has_any(words[at].substr(0, 1), "xo")) return std::nullopt;
    const int column =
        parse_integer(pieces_fall ? words[at].substr(1) : words[at + 2]).value_or(-1);
    const int row = pieces_fall ? 0 : parse_integer(words[at + 1]).value_or(-1);
    if (std::min(row, column) < 0 || std::max(row, column) > 25) return std::nullopt;
    transcript += fmt::format("{} {} ", words[at][0] == 'x' ? "black" : "white",
                              cell_name(column, row).substr(0, pieces_fall ? 1 : 3));
  }
  return transcript;
}

const char* openspiel_game_of(const Record& given) {
  const std::string& text = given[given[Record::board].empty() ? Record::moves : Record::board];
  if (transcript_of_actions(text, true)) return "connect4";
  return transcript_of_actions(text, false) ? "tictactoe" : nullptr;
}

std::optional<std::string> read_action_strings(const Rules& rules, std::string_view text) {
  return rules.family() == Family::othello ? std::nullopt
                                           : transcript_of_actions(text, rules.pieces_fall());
}

// Three planes, flat or nested, of which just one has each cell. The board has that plane's number.
void merge_tensor(BoardScan& scan) {
  const std::string& bits = scan.cells;
  const std::size_t cells = bits.size() / 3;
  if (cells < 9 || bits.size() % 3 != 0) return;
  std::string board;
  for (std::size_t cell = 0; cell < cells; ++cell) {
    const std::string planes = {bits[cell], bits[cells + cell], bits[2 * cells + cell]};
    if (planes != "100" && planes != "010" && planes != "001") return;
    board += std::to_string(planes.find('1'));
  }
  take_as_planes(scan, board);
}

void turn_upside_down(const Geometry& board, BoardScan& scan) {
  rearrange(scan, [&](int cell) {
    return board.cell(board.column(cell), board.height() - 1 - board.row(cell));
  });
}

// Othello's planes are empty, own and other. Connect Four's are x, o and empty from the bottom row
// up, but with egocentric_obs_tensor the first two are the opponent's and the observer's.
// The other games' are empty, o and x.
void translate_tensor(const Rules& rules, BoardScan& scan, bool is_egocentric) {
  if (rules.family() == Family::othello) {
    recode(scan, "012", "01M", "three planes");
    recode_from_movers_view(rules, scan);
  } else if (rules.pieces_fall()) {
    turn_upside_down(rules.geometry(), scan);
    recode(scan, "012", is_egocentric ? "M10" : "1M0", "three planes");
    BoardScan x_first = scan;
    recode(x_first, "1M0", "120", "three planes");
    recode_from_observers_view(rules, scan, false);
    if (is_egocentric || scan.cells == x_first.cells) return;
    throw WrongDialect(InputError(Remedy{"`dialect openspiel-egocentric` would read it"},
                                  "the first plane of the tensor cannot be x's"));
  } else {
    recode(scan, "012", "021", "three planes");
  }
}

template <bool is_egocentric>
void translate_openspiel(const Rules& rules, const Record& record, BoardScan& scan) {
  recode_side(scan, "01", "12");
  scan.stated_first = 'x';
  if (scan.is_from_planes) return translate_tensor(rules, scan, is_egocentric);
  if (rules.pieces_fall() && board_has(record, "[") && has_any(scan.cells, "xo")) {
    // A state's JSON lists the bottom row first, and the lines that it prints list it last.
    turn_upside_down(rules.geometry(), scan);
    if (!stands_on_last_row(rules.geometry(), scan)) turn_upside_down(rules.geometry(), scan);
  }
}

}  // namespace

Dialect openspiel_dialect(bool is_egocentric) {
  return {
      .name = is_egocentric ? "openspiel-egocentric" : "openspiel",
      .counts_actions = true,
      .counts_sides_from_zero = true,
      .resembles = [](const Record& /*given*/) { return true; },
      .doubt = is_egocentric ? nullptr : openspiel_doubt,
      .misleads = has_side_zero,
      .game_of = openspiel_game_of,
      .read_move_words = read_action_strings,
      .merge_planes = merge_tensor,
      .is_no_side = [](std::string_view side) { return side == "-4" || fold(side) == "terminal"; },
      .translate = is_egocentric ? translate_openspiel<true> : translate_openspiel<false>};
}

}  // namespace plybase
