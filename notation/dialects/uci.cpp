// The UCI data sets: x begins, and Connect Four's cells go column by column from the bottom.
#include "notation/dialects/recoding.h"

namespace plybase {
namespace {

void translate_uci(const Rules& rules, const Record& /*record*/, BoardScan& scan) {
  const Geometry& board = rules.geometry();
  scan.stated_first = 'x';
  if (!rules.pieces_fall()) return;
  scan.width.reset();
  rearrange(scan, [&](int cell) {
    return board.column(cell) * board.height() + board.height() - 1 - board.row(cell);
  });
}

const char* uci_doubt(const Record& /*given*/, const Located& reading) {
  return reading.game->pieces_fall() ? "the cells may go row by row, or column by column" : nullptr;
}

}  // namespace

Dialect uci_dialect() {
  return {.name = "uci",
          .resembles =
              [](const Record& given) { return board_has(given, "[,") && board_has(given, "bB"); },
          .doubt = uci_doubt,
          .translate = translate_uci};
}

}  // namespace plybase
