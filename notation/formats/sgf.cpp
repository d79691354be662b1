// SGF looks like GGF, so it is told apart in order to be refused by its name: (;GM[2]FF[4];B[f5])
#include <cctype>

#include "base/text.h"
#include "notation/formats/format.h"

namespace plybase {
namespace {

// SGF numbers its games and its versions, where GGF names the game.
bool is_sgf(std::string_view text) {
  text = trim(text).substr(0, 256);
  const auto has_number_after = [&](std::string_view property) {
    const std::size_t at = text.substr(0, text.find(')')).find(property);
    return at != std::string_view::npos && at + 3 < text.size() &&
           std::isdigit(static_cast<unsigned char>(text[at + 3])) != 0;
  };
  return text.starts_with("(;") && (has_number_after("GM[") || has_number_after("FF["));
}

Record refuse_sgf(std::string_view /*text*/, const Dialect& /*dialect*/) {
  throw InputError("this is SGF, which is not read; save the game as GGF, PGN or a transcript");
}

}  // namespace

Format sgf_format() {
  return {.detect = is_sgf, .find_end = ggf_format().find_end, .parse = refuse_sgf};
}

}  // namespace plybase
