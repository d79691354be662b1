#include "notation/dialects/recoding.h"

#include <algorithm>

namespace plybase {

void recode(BoardScan& scan, std::u32string_view from, std::u32string_view to,
            std::string_view marks) {
  for (Letter& cell : scan.cells) {
    const std::size_t found = from.find(cell.folded);
    if (found == std::u32string_view::npos)
      throw InputError("character {} is not a cell in this dialect, which has {}", cell.place,
                       marks);
    cell.folded = to[found];
  }
}

void recode_side(BoardScan& scan, std::u32string_view from, std::u32string_view to) {
  for (std::optional<Letter>* side : {&scan.side, &scan.side_again}) {
    const std::size_t found = *side ? from.find((*side)->folded) : std::u32string_view::npos;
    if (*side && found != std::u32string_view::npos) (*side)->folded = to[found];
  }
}

// Where the counts cannot tell whose turn it is and no side does, it is the first
// player's, which changes no value.
void recode_from_movers_view(const Rules& rules, BoardScan& scan) {
  const auto pieces =
      std::ranges::count_if(scan.cells, [](const Letter& cell) { return cell.folded != '0'; });
  bool is_second = pieces % 2 == 1;
  if (!rules.counts_tell_turn()) {
    is_second = scan.side && is_one_of(scan.side->folded, U"2MSwo");
    scan.is_for_either_side = !scan.side;
    if (!scan.side) scan.side = meaning('1', {});
  }
  recode(scan, U"01M", is_second ? U"021" : U"012", "0, 1 for the mover and -1");
}

void recode_from_observers_view(const Rules& rules, BoardScan& scan, bool if_either) {
  Position view;
  for (int cell = 0; cell < std::ssize(scan.cells); ++cell) {
    if (scan.cells[cell].folded == '1') view.mover |= bit(cell);
    if (scan.cells[cell].folded == mark::minus_one) view.opponent |= bit(cell);
  }
  const int lead = count(view.mover) - count(view.opponent);
  bool is_second = lead < 0;
  if (lead == 0) {
    const bool may_be_first = !rules.why_impossible({view, Side::first});
    const bool may_be_second = !rules.why_impossible({view.passed(), Side::first});
    is_second = may_be_first == may_be_second ? if_either : may_be_second;
  }
  recode(scan, U"01M", is_second ? U"021" : U"012", "planes of 0 and 1");
}

std::string bits_of_array(std::string_view text) {
  std::string bits;
  for (const std::string& word : words_of(fold(text), list_punctuation)) {
    const auto number = word == "true" ? 1.0 : word == "false" ? 0.0 : parse_real(word);
    bits += number == 1.0 ? '1' : number == 0.0 ? '0' : '?';
  }
  return bits;
}

std::string_view text_after_array(std::string_view text) {
  return text.substr(text.find_last_of("])") + 1);
}

std::optional<std::string> board_of_pairs(std::string_view text) {
  const std::size_t open = text.find('[');
  const std::size_t close = text.rfind(']');
  if (open == std::string_view::npos || close == std::string_view::npos || close < open)
    return std::nullopt;
  std::string board = "[";
  for (const std::string& pair : words_of(text.substr(open, close - open), "[]")) {
    const std::string bits = bits_of_array(pair);
    if (bits.empty()) continue;
    if (bits != "00" && bits != "10" && bits != "01") return std::nullopt;
    board += bits == "00" ? "0," : bits == "10" ? "1," : "-1,";
  }
  board.back() = ']';
  return board.append(text_after_array(text));
}

}  // namespace plybase
