// What stands around a board and is no part of it.
#pragma once

#include "notation/board/board_scan.h"

namespace plybase {

// Blanks out titles, captions, the line on who moves and the annotations of an OBF line, and gives
// a scan without cells that has what they say. Throws InputError.
BoardScan take_remarks(std::string& symbols);

}  // namespace plybase
