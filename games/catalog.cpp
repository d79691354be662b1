#include "games/catalog.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "base/errors.h"
#include "base/text.h"
#include "games/families.h"

namespace plybase {
namespace {

// What a name has besides its family and its options.
enum class Numbers { nothing, size, size_and_length, length_and_size, houses_and_seeds, heaps };

struct NameForm {
  std::string name;
  // What the bare name stands for.
  std::string usual_size;
  Numbers number;
  std::vector<std::string> options;
  std::unique_ptr<Game> (*make)(const GameSpec&);
  std::string title;
  std::string description;
  std::string example;
  std::vector<std::string> sizes;
  std::string opening;
};

// NOLINTNEXTLINE(readability-function-size): it is one table.
const std::vector<NameForm>& families() {
  static const std::vector<NameForm> list = {
      {"othello",
       "4x4",
       Numbers::size,
       {"tournament", "parallel", "misere"},
       make_othello,
       "Othello",
       "A disc flips the runs that it encloses, and the side with more discs at the end wins.",
       "othello-4x4",
       {"othello-4x4", "othello-6x6", "othello-8x8"},
       "b1 c1 d3"},
      {"mnk",
       "",
       Numbers::size_and_length,
       {"wrap", "misere", "vanishing"},
       make_mnk,
       "m,n,k games",
       "Whoever first marks enough cells in a row wins, as in Gomoku. That takes K, on a board W "
       "wide and H high.",
       "mnk-4x4-3",
       {"mnk-4x4-3", "mnk-5x5-4", "mnk-6x6-4", "mnk-6x6-5"},
       "b2 c3 c2 d2 a4"},
      {"connect",
       "7x6",
       Numbers::length_and_size,
       {"wrap", "misere"},
       make_connect,
       "Connect Four",
       "Pieces fall down their columns, and whoever first has enough in a row wins. That takes K.",
       "connect4-7x6",
       {"connect3-4x4", "connect4-5x4", "connect4-6x5", "connect4-7x6"},
       "4 4 5 3 3 4 6"},
      {"hex",
       "",
       Numbers::size,
       {},
       make_hex,
       "Hex",
       "Whoever first joins their two edges of a rhombus of hexagons with a chain of stones wins.",
       "hex-4x4",
       {"hex-3x3", "hex-4x4", "hex-5x5", "hex-6x6"},
       "c2 b3 c3 c1"},
      {"kalah",
       "6x4",
       Numbers::houses_and_seeds,
       {"empty-capture"},
       make_kalah,
       "Kalah",
       "Seeds are sown round the houses, and whoever gathers more of them wins. Each side has H "
       "houses, which begin with S each.",
       "kalah-4x2",
       {"kalah-3x3", "kalah-4x2", "kalah-6x4", "kalah-6x4+empty-capture"},
       "3 1"},
      {"dots",
       "",
       Numbers::size,
       {},
       make_dots,
       "Dots and Boxes",
       "Whoever draws the last line of a box takes it and moves again, and the side with more "
       "boxes wins. There are W by H of them.",
       "dots-2x2",
       {"dots-2x2", "dots-3x2", "dots-3x3"},
       "a1-b1 a1-a2 a2-b2 b1-b2 c2-c3"},
      {"breakthrough",
       "",
       Numbers::size,
       {},
       make_breakthrough,
       "Breakthrough",
       "Pawns step ahead or aslant and capture aslant, and the first to reach the far row wins.",
       "breakthrough-4x4",
       {"breakthrough-3x4", "breakthrough-4x4"},
       "b1-b2 c4-c3"},
      {"hexapawn",
       "3x3",
       Numbers::size,
       {},
       make_hexapawn,
       "Hexapawn",
       "Pawns step ahead and capture aslant, and the first to reach the far row or to leave no "
       "move wins.",
       "hexapawn-3x3",
       {"hexapawn-3x3", "hexapawn-4x4", "hexapawn-5x4"},
       "b1-b2"},
      {"nim",
       "",
       Numbers::heaps,
       {"misere"},
       make_nim,
       "Nim",
       "Each move takes any number of objects from one heap, and whoever takes the last one wins.",
       "nim-1-3-5-7",
       {"nim-3-4-5", "nim-1-3-5-7", "nim-1-3-5-7+misere"},
       ""},
      {"tapatan",
       "",
       Numbers::nothing,
       {},
       make_tapatan,
       "Tapatan",
       "Three pieces a side are placed on a 3×3 board and then slide, until one side has three in "
       "a row.",
       "tapatan",
       {},
       "b2 a1 c1 a3 a2 c2"},
      {"achi",
       "",
       Numbers::nothing,
       {},
       make_achi,
       "Achi",
       "Four pieces a side are placed on a 3×3 board and then slide, until one side has three in a "
       "row.",
       "achi",
       {},
       "b2 a1 c1 a3 a2 c2 b1 b3"},
      {"teeko",
       "",
       Numbers::nothing,
       {"advanced"},
       make_teeko,
       "Teeko",
       "Four pieces a side are placed on a 5×5 board and then move as kings, until one side has a "
       "row of four or a square.",
       "teeko",
       {},
       "c3 b2 d2 b4 c2"},
  };
  return list;
}

constexpr std::string_view tictactoe = "tictactoe";
constexpr std::string_view tictactoe_in_full = "mnk-3x3-3";

std::string form_of(const NameForm& family) {
  if (family.number == Numbers::length_and_size)
    return fmt::format("{0}4-WxH or {0}K-WxH", family.name);
  if (family.number == Numbers::nothing) return family.name;
  if (family.number == Numbers::heaps) return family.name + "-A-B-…";
  if (family.number == Numbers::houses_and_seeds) return family.name + "-HxS";
  return family.name + (family.number == Numbers::size_and_length ? "-WxH-K" : "-WxH");
}

std::optional<int> number_after(const NameForm& family, std::string_view word) {
  return word.starts_with(family.name) ? parse_integer(word.substr(family.name.size()))
                                       : std::nullopt;
}

// The game that a word stands for, with `rest` as its size and options.
std::string name_meant(const std::string& word, const std::string& rest) {
  if (word == "reversi") return "othello" + rest;
  if (word == "mancala") return "kalah" + rest;
  if (word == "dotsandboxes") return "dots" + rest;
  if (word != "gomoku") return word + rest;
  const std::size_t options = std::min(rest.find('+'), rest.size());
  const std::string size = options == 0 ? "8x8" : split(rest.substr(0, options), '-')[1];
  return fmt::format("mnk-{}-5{}", size, rest.substr(options));
}

const NameForm& find_family(std::string_view word, std::string_view name) {
  std::vector<std::string> known = {std::string(tictactoe), "reversi", "gomoku", "mancala",
                                    "dotsandboxes"};
  for (const NameForm& family : families()) {
    const bool ends_in_number = family.number == Numbers::length_and_size;
    if (ends_in_number ? number_after(family, word).has_value() : family.name == word)
      return family;
    known.push_back(family.name + (ends_in_number ? "4" : ""));
  }
  // The family's name may itself have been written in several words, so each dash may end it.
  const std::string plain = replace_all(std::string(name), "four", "4");
  for (std::size_t end = plain.size(); end != std::string::npos && end > 0;
       end = plain.find_last_of("-+", end - 1)) {
    const std::string rest = plain.substr(end);
    if (rest.starts_with('-') && rest.find('x') == std::string::npos) continue;
    if (plain.substr(0, end).find_first_of("x+") != std::string::npos) continue;
    if (const auto near = nearest_word(plain.substr(0, end), known)) {
      throw InputError("unknown game {}; did you mean {}?", quote(name),
                       quote(name_meant(*near, rest)));
    }
  }
  throw InputError("unknown game {}; the games are {}", quote(name), game_name_forms());
}

void read_heaps(const NameForm& family, const std::string& name, const std::string& sizes,
                GameSpec& spec) {
  for (const std::string& size : split(sizes, '-')) {
    spec.heaps.push_back(parse_integer(size).value_or(0));
    if (spec.heaps.back() < 1)
      throw InputError("game {} is not of the form {}, as {} is", quote(name), form_of(family),
                       family.example);
  }
  spec.name = fmt::format("{}-{}", family.name, fmt::join(spec.heaps, "-"));
}

void read_size(const NameForm& family, std::string_view word, const std::string& name,
               const std::string& size, GameSpec& spec) {
  if (family.number == Numbers::heaps) return read_heaps(family, name, size, spec);
  spec.name = family.name;
  if (family.number == Numbers::nothing && name.find('-') == std::string::npos) return;
  const std::vector<std::string> parts = split(size, '-');
  const std::vector<std::string> sides = split(parts[0], 'x');
  const auto width = parse_integer(sides.front());
  const auto height = parse_integer(sides.back());
  const bool takes_number = family.number == Numbers::size_and_length;
  const bool ends_in_number = family.number == Numbers::length_and_size;
  const auto number = takes_number     ? parse_integer(parts.back())
                      : ends_in_number ? number_after(family, word)
                                       : 0;
  if (parts.size() != (takes_number ? 2 : 1) || sides.size() != 2 || !width || !height || !number ||
      *width < 1 || *height < 1 || family.number == Numbers::nothing) {
    throw InputError("game {} is not of the form {}", quote(name), form_of(family));
  }
  if (family.number != Numbers::houses_and_seeds &&
      (*width > max_side_length || *height > max_side_length || *width * *height > max_cells)) {
    throw LimitError("the board of {} is too large: the limit is {} cells, and {} on a side",
                     quote(name), max_cells, max_side_length);
  }
  spec.width = *width;
  spec.height = *height;
  spec.number = *number;
  spec.name = fmt::format("{}{}-{}x{}", family.name, ends_in_number ? std::to_string(*number) : "",
                          *width, *height);
  if (takes_number) spec.name += fmt::format("-{}", *number);
  if (spec.name == tictactoe_in_full) spec.name = tictactoe;
}

void read_options(const NameForm& family, const std::vector<std::string>& given, GameSpec& spec) {
  for (const std::string& option : given) {
    if (std::ranges::find(family.options, option) == family.options.end()) {
      throw InputError("{} has no option {}; {}", spec.name, quote(option),
                       family.options.empty() ? "it takes none"
                                              : "its options are " + join(family.options, ", "));
    }
    spec.options.insert(option);
  }
  for (const std::string& option : family.options) {
    if (spec.options.contains(option)) spec.name += "+" + option;
  }
}

}  // namespace

SharedGame make_any_game(std::string_view name, std::optional<char32_t> first_mark) {
  const std::string plain = replace_all(fold(trim(name)), "×", "x");
  const std::vector<std::string> parts = split(plain, '+');
  const std::string base = parts[0] == tictactoe ? std::string(tictactoe_in_full) : parts[0];
  const std::size_t dash = base.find('-');
  const NameForm& family = find_family(base.substr(0, dash), plain);
  GameSpec spec;
  read_size(family, base.substr(0, dash), plain,
            dash == std::string::npos ? family.usual_size : base.substr(dash + 1), spec);
  read_options(family, {parts.begin() + 1, parts.end()}, spec);
  return with_first_mark(family.make(spec), first_mark);
}

SharedRules make_game(std::string_view name, std::optional<char32_t> first_mark) {
  return require_cells(make_any_game(name, first_mark), "this");
}

SharedGame with_first_mark(std::unique_ptr<Game> game, std::optional<char32_t> first_mark) {
  if (first_mark && game->cell_rules() != nullptr)
    static_cast<Rules&>(*game).state_first_mark(*first_mark);
  return game;
}

SharedRules require_cells(const SharedGame& game, std::string_view what) {
  if (game->cell_rules() != nullptr) return {game, game->cell_rules()};
  throw InputError("{} is for the m,n,k games, Connect Four and Othello, and not for {}", what,
                   game->name());
}

bool is_reserved(std::string_view name) {
  try {
    return make_any_game(name)->cell_rules() != nullptr;
  } catch (const InputError&) {
    return false;
  }
}

bool is_built_in(std::string_view name) {
  try {
    return make_any_game(name) != nullptr;
  } catch (const InputError&) {
    return false;
  }
}

std::vector<GameFamily> game_families() {
  std::vector<GameFamily> list = {{"tictactoe[+wrap][+misere][+vanishing]",
                                   "Tic-tac-toe",
                                   "Whoever first marks three cells in a row wins, on a 3×3 board.",
                                   "tictactoe",
                                   {"tictactoe", "tictactoe+misere", "tictactoe+vanishing"},
                                   "b2 a1 c1 a3"}};
  for (const NameForm& family : families()) {
    list.push_back({form_of(family), family.title, family.description, family.example,
                    family.sizes.empty() ? std::vector{family.example} : family.sizes,
                    family.opening});
    for (const std::string& option : family.options) list.back().names += "[+" + option + "]";
  }
  list.push_back({"FILE.json", "Rules files",
                  "Whoever first holds a whole line wins, with the board, the lines and any moves "
                  "that the file gives.",
                  R"({"name":"wide","width":4,"height":3,"k":3})"});
  return list;
}

std::string game_name_forms() {
  std::vector<std::string> forms;
  for (const GameFamily& family : game_families()) forms.push_back(family.names);
  forms.back().insert(0, "or a rules file ");
  return join(forms, ", ");
}

}  // namespace plybase
