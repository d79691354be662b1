// The Generic Game Format of the Othello servers: (;GM[Othello]BO[4 ---- -O*- -*O- ---- *]B[b1];)
#include "base/errors.h"
#include "base/text.h"
#include "notation/formats/format.h"

namespace plybase {
namespace {

// The archives put the number of a line's games before the first.
std::string_view from_first_game(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of("0123456789 \t\r\n"), text.size()));
}

void read_ggf_board(const std::string& value, Record& game) {
  const std::vector<std::string> words = words_of(value, " \t\r\n");
  const auto size = words.size() > 2 ? parse_integer(words[0]) : std::nullopt;
  if (!size)
    throw InputError("the GGF board {} is not a size, the cells and the side to move",
                     quote(value));
  game.own_game = fmt::format("othello-{0}x{0}", *size);
  game.fields[Record::board] = join({words.begin() + 1, words.end() - 1}, "");
  game.fields[Record::to_move] = words.back();
}

bool is_ggf(std::string_view text) {
  return from_first_game(text).starts_with("(;");
}

EndFinder find_end_of_ggf(std::string_view /*first_line*/) {
  return [at = std::size_t{0},
          is_in_value = false](std::string_view text) mutable -> std::optional<std::size_t> {
    for (; at < text.size(); ++at) {
      if (text[at] == ')' && !is_in_value) return at + 1;
      is_in_value = is_in_value ? text[at] != ']' : text[at] == '[';
    }
    return std::nullopt;
  };
}

Record read_ggf(std::string_view text, const Dialect& /*dialect*/) {
  const std::optional<std::size_t> end = find_end_of_ggf(text)(text);
  if (!end) throw InputError("the GGF game does not end with ';)'");
  if (!trim(text.substr(*end)).empty())
    throw InputError("more follows the GGF game; several games go in a file");
  Record game;
  game.is_in_no_dialect = true;
  bool is_misere = false;
  std::string_view rest = from_first_game(text.substr(0, *end - 1)).substr(2);
  for (std::size_t open = 0; (open = rest.find('[')) != std::string_view::npos;) {
    const std::size_t close = rest.find(']', open);
    const std::string name = join(words_of(rest.substr(0, open), " \t\r\n;"), " ");
    const std::string value(rest.substr(open + 1, close - open - 1));
    rest.remove_prefix(close + 1);
    if (name.empty() ||
        name.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789") != std::string::npos)
      throw InputError("{} is not the name of a GGF property", quote(name));
    if (name == "GM" && fold(value) != "othello" && fold(value) != "reversi")
      throw InputError("the GGF game is {}, and only Othello is read", quote(value));
    if (name == "BO") read_ggf_board(value, game);
    // After a colon, it says that the game was resigned or lost on time.
    if (name == "RE") game.stated_margin = parse_real(trim(value));
    if (name == "KM") game.komi = parse_real(trim(value)).value_or(0);
    // The type has an a for "anti", where the fewest discs win.
    if (name == "TY") is_misere = value.find('a') != std::string::npos;
    if (name != "B" && name != "W" && name != "BO") game.add_tag(name, value);
    // A move may have an evaluation and a time after it.
    if (name == "B" || name == "W")
      game.fields[Record::moves] += (name == "B" ? " b:" : " w:") + split(value, '/')[0];
  }
  if (!words_of(rest, " \t\r\n;").empty())
    throw InputError("{} is not a GGF property", quote(rest));
  if (game[Record::board].empty()) throw InputError("the GGF game has no board, BO[...]");
  if (is_misere) game.own_game += "+misere";
  return game;
}

}  // namespace

Format ggf_format() {
  return {.detect = is_ggf, .find_end = find_end_of_ggf, .parse = read_ggf};
}

}  // namespace plybase
