#include "notation/dialects/recoding.h"

namespace plybase {

void recode(BoardScan& scan, std::string_view from, std::string_view to, std::string_view marks) {
  if (const std::size_t odd = scan.cells.find_first_not_of(from); odd != std::string::npos)
    throw InputError("character {} is not a cell in this dialect, which has {}", scan.places[odd],
                     marks);
  for (char& cell : scan.cells) cell = to[from.find(cell)];
}

void recode_side(BoardScan& scan, std::string_view from, std::string_view to) {
  for (char& side : scan.sides) {
    if (from.find(side) != std::string_view::npos) side = to[from.find(side)];
  }
}

// Where the counts cannot tell whose turn it is and no side does, it is the first player's, which
// changes no value.
void recode_from_movers_view(const Rules& rules, BoardScan& scan) {
  bool is_second = (std::ssize(scan.cells) - count(scan.cells_with('0'))) % 2 == 1;
  if (!rules.counts_tell_turn()) {
    is_second = has_any(scan.sides.substr(0, 1), "2MSwo");
    scan.is_for_either_side = scan.sides.empty();
    if (scan.sides.empty()) scan.sides = "1";
  }
  recode(scan, "01M", is_second ? "021" : "012", "0, 1 for the mover and -1");
}

void recode_from_observers_view(const Rules& rules, BoardScan& scan, bool if_either) {
  const Position view{scan.cells_with('1'), scan.cells_with(mark::minus_one)};
  const int lead = count(view.mover) - count(view.opponent);
  bool is_second = lead < 0;
  if (lead == 0) {
    const bool may_be_first = !rules.why_impossible({view, Side::first});
    const bool may_be_second = !rules.why_impossible({view.passed(), Side::first});
    is_second = may_be_first == may_be_second ? if_either : may_be_second;
  }
  recode(scan, "01M", is_second ? "021" : "012", "planes of 0 and 1");
}

void take_as_planes(BoardScan& scan, std::string cells) {
  scan.cells = std::move(cells);
  scan.width = 0;
  scan.is_from_planes = true;
}

}  // namespace plybase
