// An array as NumPy prints it, with a line for each row. It is a board like any other.
#include "base/text.h"
#include "notation/formats/format.h"
#include "notation/formats/json.h"

namespace plybase {
namespace {

EndFinder find_end_of_array(std::string_view line) {
  line = trim(line);
  if (!(line.ends_with(']') || line.ends_with("],")) || EndOfJson()(line)) return nullptr;
  return [brackets = EndOfJson()](std::string_view all) mutable {
    // The side to move may follow it.
    return brackets(all) ? std::optional(all.size()) : std::nullopt;
  };
}

}  // namespace

Format array_format() {
  return {.detect = [](std::string_view text) { return trim(text).starts_with("[["); },
          .find_end = find_end_of_array};
}

}  // namespace plybase
