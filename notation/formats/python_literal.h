// A dict as Python prints it.
#pragma once

#include <string>
#include <string_view>

namespace plybase {

// With JSON's quotation marks, constants and brackets. NumPy's array(..., dtype=...) and int8(...)
// leave their content. JSON comes back as it is, and what is neither stays wrong.
std::string python_as_json(std::string_view text);

}  // namespace plybase
