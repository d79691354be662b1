#include "games/catalog.h"

#include <algorithm>
#include <vector>

#include "base/errors.h"
#include "base/text.h"
#include "games/families.h"

namespace plybase {
namespace {

// Where a name gives the length of a line.
enum class NumberPlace { none, after_size, after_family };

struct NameForm {
  std::string name;
  // What the bare name stands for.
  std::string usual_size;
  NumberPlace number;
  std::vector<std::string> options;
  std::unique_ptr<Rules> (*make)(const GameSpec&);
  std::string title;
  std::string description;
  std::string example;
};

const std::vector<NameForm>& families() {
  static const std::vector<NameForm> list = {
      {"othello",
       "4x4",
       NumberPlace::none,
       {"tournament", "parallel", "misere"},
       make_othello,
       "Othello",
       "A disc flips the runs that it encloses, and the side with more discs at the end wins.",
       "othello-4x4"},
      {"mnk",
       "",
       NumberPlace::after_size,
       {"wrap", "misere"},
       make_mnk,
       "m,n,k games",
       "Whoever first marks K cells in a row wins, on a board W wide and H high.",
       "mnk-4x4-3"},
      {"connect",
       "7x6",
       NumberPlace::after_family,
       {"wrap", "misere"},
       make_connect,
       "Connect Four",
       "Pieces fall down their columns, and whoever first has K in a row wins.",
       "connect4-7x6"},
  };
  return list;
}

constexpr std::string_view tictactoe = "tictactoe";
constexpr std::string_view tictactoe_in_full = "mnk-3x3-3";

std::string form_of(const NameForm& family) {
  if (family.number == NumberPlace::after_family)
    return fmt::format("{0}4-WxH or {0}K-WxH", family.name);
  return family.name + (family.number == NumberPlace::after_size ? "-WxH-K" : "-WxH");
}

std::optional<int> number_after(const NameForm& family, std::string_view word) {
  return word.starts_with(family.name) ? parse_integer(word.substr(family.name.size()))
                                       : std::nullopt;
}

// The game that a word stands for, with `rest` as its size and options.
std::string name_meant(const std::string& word, const std::string& rest) {
  if (word == "reversi") return "othello" + rest;
  if (word != "gomoku") return word + rest;
  const std::size_t options = std::min(rest.find('+'), rest.size());
  const std::string size = options == 0 ? "8x8" : split(rest.substr(0, options), '-')[1];
  return fmt::format("mnk-{}-5{}", size, rest.substr(options));
}

const NameForm& find_family(std::string_view word, std::string_view name) {
  std::vector<std::string> known = {std::string(tictactoe), "reversi", "gomoku"};
  for (const NameForm& family : families()) {
    const bool ends_in_number = family.number == NumberPlace::after_family;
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

void read_size(const NameForm& family, std::string_view word, const std::string& name,
               const std::string& size, GameSpec& spec) {
  const std::vector<std::string> parts = split(size, '-');
  const std::vector<std::string> sides = split(parts[0], 'x');
  const auto width = parse_integer(sides.front());
  const auto height = parse_integer(sides.back());
  const bool takes_number = family.number == NumberPlace::after_size;
  const bool ends_in_number = family.number == NumberPlace::after_family;
  const auto number = takes_number     ? parse_integer(parts.back())
                      : ends_in_number ? number_after(family, word)
                                       : 0;
  if (parts.size() != (takes_number ? 2 : 1) || sides.size() != 2 || !width || !height || !number ||
      *width < 1 || *height < 1) {
    throw InputError("game {} is not of the form {}", quote(name), form_of(family));
  }
  if (*width > max_side_length || *height > max_side_length || *width * *height > max_cells) {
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

SharedRules make_game(std::string_view name, std::optional<char32_t> first_mark) {
  const std::string plain = replace_all(fold(trim(name)), "×", "x");
  const std::vector<std::string> parts = split(plain, '+');
  const std::string base = parts[0] == tictactoe ? std::string(tictactoe_in_full) : parts[0];
  const std::size_t dash = base.find('-');
  const NameForm& family = find_family(base.substr(0, dash), plain);
  GameSpec spec;
  read_size(family, base.substr(0, dash), plain,
            dash == std::string::npos ? family.usual_size : base.substr(dash + 1), spec);
  read_options(family, {parts.begin() + 1, parts.end()}, spec);
  std::unique_ptr<Rules> rules = family.make(spec);
  if (first_mark) rules->state_first_mark(*first_mark);
  return rules;
}

SharedRules require_cells(const SharedGame& game, std::string_view what) {
  if (game->cell_rules() != nullptr) return {game, game->cell_rules()};
  throw InputError("{} is for games on a board of cells, which {} is not", what, game->name());
}

bool is_built_in(std::string_view name) {
  try {
    return make_game(name) != nullptr;
  } catch (const InputError&) {
    return false;
  }
}

std::vector<GameFamily> game_families() {
  std::vector<GameFamily> list = {{"tictactoe[+wrap][+misere]", "Tic-tac-toe",
                                   "Whoever first marks three cells in a row wins, on a 3×3 board.",
                                   "tictactoe"}};
  for (const NameForm& family : families()) {
    list.push_back({form_of(family), family.title, family.description, family.example});
    for (const std::string& option : family.options) list.back().names += "[+" + option + "]";
  }
  list.push_back(
      {"FILE.json", "Rules files",
       "Whoever first holds a whole line wins, with the board and the lines that the file gives.",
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
