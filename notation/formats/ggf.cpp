// The Generic Game Format of the Othello servers: (;GM[Othello]BO[4 ---- -O*- -*O- ---- *]B[b1];)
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

// A parenthesis within a value ends nothing.
std::size_t length_of_ggf(LineReader& ahead) {
  std::size_t at = 0;
  for (bool is_in_value = false; at < ahead.peek(at + 1).size();) {
    const char byte = ahead.peek(at + 1)[at];
    if (++at; byte == ')' && !is_in_value) break;
    is_in_value = is_in_value ? byte != ']' : byte == '[';
  }
  return at;
}

// SGF looks the same, but numbers its games and its versions.
void refuse_sgf(std::string_view text) {
  for (const std::string_view property : {"GM[", "FF["}) {
    const std::size_t at = text.find(property);
    if (at != std::string_view::npos && parse_integer(text.substr(at + 3, 1)))
      throw InputError("this is SGF, which is not read; save the game as GGF, PGN or a transcript");
  }
}

Record read_ggf(std::string_view text, const Dialect& /*dialect*/) {
  refuse_sgf(text.substr(0, 256));
  Record game;
  game.own_dialect = Dialect().name;
  bool is_misere = false;
  std::string_view rest = from_first_game(text).substr(2);
  for (std::size_t open = 0;
       (open = rest.find_first_of("[)")) < rest.size() && rest[open] == '[';) {
    const std::size_t close = rest.find(']', open);
    if (close == std::string_view::npos) break;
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
  const std::size_t end = rest.find(')');
  if (end == std::string_view::npos) throw InputError("the GGF game does not end with ';)'");
  if (!trim(rest.substr(end + 1)).empty())
    throw InputError("more follows the GGF game; several games go in a file");
  if (!words_of(rest, " \t\r\n;)").empty())
    throw InputError("{} is not a GGF property", quote(rest));
  if (game[Record::board].empty()) throw InputError("the GGF game has no board, BO[...]");
  if (is_misere) game.own_game += "+misere";
  return game;
}

}  // namespace

const Format ggf_format = {is_ggf, length_of_ggf, read_ggf};

}  // namespace plybase
