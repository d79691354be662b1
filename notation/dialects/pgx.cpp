// pgx: a state's board or its observation planes. In the line games -1 is empty, and in Othello the
// board is from the mover's view.
#include "notation/dialects/recoding.h"

namespace plybase {
namespace {

void translate_pgx(const Rules& rules, const Record& /*record*/, BoardScan& scan) {
  recode_side(scan, U"01", U"12");
  if (rules.family() == Family::othello) {
    recode_from_movers_view(rules, scan);
  } else if (scan.is_from_planes) {
    recode_from_observers_view(rules, scan, false);
  } else {
    recode(scan, U"M01", U"012", "-1 for empty, 0 and 1");
  }
}

bool has_empty_minus_one(const Record& /*given*/, const Located& reading) {
  return reading.game->family() != Family::othello;
}

const char* pgx_doubt(const Record& given, const Located& reading) {
  return has_empty_minus_one(given, reading)
             ? "-1 was taken to be the second player, not an empty cell"
             : nullptr;
}

}  // namespace

Dialect pgx_dialect() {
  return {.name = "pgx",
          .counts_actions = true,
          .counts_sides_from_zero = true,
          .resembles = has_minus_one,
          .doubt = pgx_doubt,
          .departs_from_custom = true,
          .misleads = has_empty_minus_one,
          .board_of_planes = board_of_pairs,
          .translate = translate_pgx};
}

}  // namespace plybase
