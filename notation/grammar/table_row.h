// One row of CSV, through libcsv.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace plybase {

// Around a cell.
enum class Blanks { trimmed, kept };

// Nothing if it ends inside a quoted cell. A row of several lines must also be well formed, or a
// stray quotation mark would swallow the rows after it. A blank stands for any run of blanks.
std::optional<std::vector<std::string>> cells_of(std::string_view row, char separator,
                                                 Blanks blanks = Blanks::trimmed);

}  // namespace plybase
