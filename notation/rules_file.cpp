#include "notation/rules_file.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "base/errors.h"
#include "base/files.h"
#include "base/json.h"
#include "games/morris.h"
#include "notation/formats/format.h"
#include "notation/grammar/grammar.h"
#include "notation/graph_rules_notation.h"
#include "notation/names.h"

namespace plybase {
namespace {

constexpr std::size_t max_rules_bytes = 8 << 20;
constexpr std::size_t max_name_length = 64;

TextTree parse_rules(std::string_view text) {
  const std::vector<std::string> known = {
      "name",   "width",  "height", "k",     "lines", "blocked",     "falls",        "wrap",
      "misere", "pieces", "then",   "links", "start", "first_lines", "second_lines", "full"};
  if (has_any(text, {"\0", 1})) throw InputError("the rules hold a NUL, which no text has");
  TextTree all = parse_values(text);
  if (all.items.size() > 1) throw InputError("{} follows the rules", quote(all.items[1].text));
  for (const TextTree& key : all.items[0].keys) {
    if (std::ranges::count(all.items[0].keys, key.text, &TextTree::text) > 1)
      throw InputError("the key {} is given twice", quote(key.text));
    if (std::ranges::count(known, key.text) != 0) continue;
    if (const auto near = nearest_word(fold(key.text), known))
      throw InputError("unknown key {}; did you mean {}?", quote(key.text), quote(*near));
    throw InputError("unknown key {}; the keys are {}", quote(key.text), join(known, ", "));
  }
  return std::move(all.items[0]);
}

[[noreturn]] void refuse_rule(std::string_view what, const TextTree& value,
                              std::string_view wanted) {
  if (value.is_null()) throw InputError("the key {} is missing", what);
  throw InputError("{} is {}{}, not {}", what, value.kind == TextTree::string ? "the text " : "",
                   quote(value.text), wanted);
}

int number_in_rules(const TextTree& rules, std::string_view key, int most) {
  const double found =
      rules[key].kind == TextTree::word ? parse_real(rules[key].text).value_or(0) : 0;
  if (found >= 1 && found <= most && found == std::floor(found)) return static_cast<int>(found);
  refuse_rule(quote(key), rules[key], fmt::format("a whole number from 1 to {}", most));
}

bool flag_in_rules(const TextTree& rules, std::string_view key) {
  const std::string word = rules[key].kind == TextTree::word ? fold(rules[key].text) : "";
  if (word == "true" || word == "false" || rules[key].is_null()) return word == "true";
  refuse_rule(quote(key), rules[key], "true or false");
}

const std::vector<TextTree>& list_in_rules(const TextTree& rules, std::string_view key) {
  if (rules[key].kind == TextTree::list || rules[key].is_null()) return rules[key].items;
  refuse_rule(quote(key), rules[key], "a list");
}

Bits cells_in_rules(const LineGameSpec& spec, const std::vector<TextTree>& names,
                    const std::string& where) {
  Bits found = 0;
  for (const TextTree& name : names) {
    const std::string text = fold(trim(name.str()));
    const bool has_letter = !text.empty() && text[0] >= 'a' && text[0] <= 'z';
    const std::optional<int> row = has_letter ? parse_integer(text.substr(1)) : std::nullopt;
    if (!row) throw InputError("{} in {} is not a cell such as \"b2\"", quote(name.text), where);
    if (text[0] - 'a' >= spec.width || *row < 1 || *row > spec.height)
      throw InputError("{} in {} is off the {}x{} board", quote(name.text), where, spec.width,
                       spec.height);
    const int cell = (*row - 1) * spec.width + (text[0] - 'a');
    if (has(found, cell)) throw InputError("{} is twice in {}", quote(name.text), where);
    found |= bit(cell);
  }
  return found;
}

std::string name_in_rules(const TextTree& rules) {
  std::string name = rules["name"].kind == TextTree::string ? rules["name"].str() : "";
  if (!is_game_name(name)) refuse_rule("'name'", rules["name"], std::string(game_name_rule));
  if (is_reserved(name)) throw InputError("'name' is {}, which is a built-in game's", quote(name));
  return name;
}

// Sorted, and without those that have a blocked cell.
std::vector<Bits> sets_in_rules(const LineGameSpec& spec, const TextTree& rules,
                                std::string_view key) {
  std::vector<Bits> sets;
  for (const TextTree& set : list_in_rules(rules, key)) {
    const std::string where = fmt::format("item {} of '{}'", sets.size() + 1, key);
    if (set.kind != TextTree::list || set.items.empty())
      throw InputError(R"({} is {}, not a list of cells as in [["a1", "b2"]])", where,
                       quote(set.text));
    sets.push_back(cells_in_rules(spec, set.items, where));
    if (key == "links" && set.items.size() != 2)
      throw InputError("{} is not a pair of cells", where);
  }
  std::ranges::sort(sets);
  sets.erase(std::unique(sets.begin(), sets.end()), sets.end());
  std::erase_if(sets, [&](Bits set) { return (set & spec.blocked) != 0; });
  return sets;
}

// The place of its word, or 0 if the key is missing.
int choice_in_rules(const TextTree& rules, std::string_view key,
                    std::span<const std::string_view> words, std::string_view wanted) {
  const auto found = std::ranges::find(
      words, rules[key].is_null() ? std::string(words[0]) : fold(trim(rules[key].str())));
  if (found == words.end() || rules[key].kind == TextTree::list)
    refuse_rule(quote(key), rules[key], wanted);
  return static_cast<int>(found - words.begin());
}

void read_start(const TextTree& rules, MorrisSpec& spec) try {
  if (rules["start"].is_null()) return;
  if (rules["start"].kind == TextTree::word)
    throw InputError("a board must be text, in quotation marks");
  Look look{.shows_ages = spec.then == Movement::vanish};
  look.lay_out_grid(spec.width, spec.height);
  spec.start =
      marks_in(look, rules["start"].kind == TextTree::string ? rules["start"].str()
                                                             : std::string(rules["start"].text));
  if (spec.start.size() != look.cells.size())
    throw InputError("it has {} where {} are needed", counted(spec.start.size(), "cell"),
                     look.cells.size());
  if (std::ranges::max(spec.start) > (look.shows_ages ? 2 * spec.pieces : 2))
    throw InputError("{} is no piece", std::ranges::max(spec.start));
  if (std::ranges::max(spec.start) == 0) spec.start.clear();
} catch (InputError& error) {
  error.prefix("'start'");
  throw;
}

void read_morris_keys(const TextTree& rules, MorrisSpec& spec) {
  constexpr std::array<std::string_view, 3> winners = {"draw", "first", "second"};
  spec.then = static_cast<Movement>(
      choice_in_rules(rules, "then", movement_names, "slide, king, jump or vanish"));
  if (rules["pieces"].is_null() != (spec.then == Movement::none))
    throw InputError(
        "'pieces' and 'then' go together: how many each side has, and what it does once they are "
        "placed");
  if (spec.then != Movement::none) spec.pieces = number_in_rules(rules, "pieces", max_cells / 2);
  spec.links = sets_in_rules(spec, rules, "links");
  if (!spec.links.empty() && spec.then != Movement::slide && spec.then != Movement::king)
    throw InputError(R"('links' needs a 'then' of "slide" or "king")");
  spec.own_lines = {sets_in_rules(spec, rules, "first_lines"),
                    sets_in_rules(spec, rules, "second_lines")};
  if (const int winner = choice_in_rules(rules, "full", winners, "draw, first or second");
      winner != 0)
    spec.wins_full_board = static_cast<Side>(winner);
  read_start(rules, spec);
}

// Reads the keys in an order in which each needs only those before it.
MorrisSpec spec_of_rules(const TextTree& rules) {
  MorrisSpec spec;
  spec.name = name_in_rules(rules);
  spec.width = number_in_rules(rules, "width", max_side_length);
  spec.height = number_in_rules(rules, "height", max_side_length);
  const int cells = spec.width * spec.height;
  if (cells > max_cells)
    throw LimitError("'width' and 'height' make {} cells, and the limit is {}", cells, max_cells);
  if (rules["k"].is_null() && rules["lines"].is_null() && rules["first_lines"].is_null() &&
      rules["second_lines"].is_null())
    throw InputError("there are no lines: give 'k', 'lines' or both");
  if (!rules["k"].is_null())
    spec.run_length = number_in_rules(rules, "k", std::max(spec.width, spec.height));
  spec.blocked = cells_in_rules(spec, list_in_rules(rules, "blocked"), "'blocked'");
  if (count(spec.blocked) == cells) throw InputError("'blocked' leaves no cell to play in");
  spec.falls = flag_in_rules(rules, "falls");
  spec.wraps = flag_in_rules(rules, "wrap");
  spec.is_misere = flag_in_rules(rules, "misere");
  spec.further_lines = sets_in_rules(spec, rules, "lines");
  read_morris_keys(rules, spec);
  if (const std::size_t all =
          lines_of(spec).size() + spec.own_lines[0].size() + spec.own_lines[1].size();
      all > max_lines)
    throw LimitError("'k' and 'lines' make {} lines, and the limit is {}", with_commas(all),
                     with_commas(max_lines));
  return spec;
}

// Stored files depend on this form to the letter.
std::string normal_form(const MorrisSpec& spec) {
  const auto names = [&](Bits cells) {
    std::vector<std::string> list;
    for (const int cell : Cells(cells))
      list.push_back(cell_name(cell % spec.width, cell / spec.width));
    return list;
  };
  const auto sets = [&](const std::vector<Bits>& all) {
    std::vector<std::vector<std::string>> lists;
    lists.reserve(all.size());
    for (const Bits set : all) lists.push_back(names(set));
    return lists;
  };
  Json object =
      Json::object().set("name", spec.name).set("width", spec.width).set("height", spec.height);
  if (spec.run_length != 0) object.set("k", spec.run_length);
  if (spec.run_length == 0 || !spec.further_lines.empty())
    object.set("lines", sets(spec.further_lines));
  if (spec.blocked != 0) object.set("blocked", names(spec.blocked));
  if (spec.falls) object.set("falls", true);
  if (spec.wraps) object.set("wrap", true);
  if (spec.is_misere) object.set("misere", true);
  if (spec.pieces != 0)
    object.set("pieces", spec.pieces)
        .set("then", movement_names.at(static_cast<std::size_t>(spec.then)));
  if (!spec.links.empty()) object.set("links", sets(spec.links));
  if (!spec.start.empty()) object.set("start", fmt::format("{}", fmt::join(spec.start, "")));
  if (!spec.own_lines[0].empty()) object.set("first_lines", sets(spec.own_lines[0]));
  if (!spec.own_lines[1].empty()) object.set("second_lines", sets(spec.own_lines[1]));
  if (spec.wins_full_board) object.set("full", seat_name(*spec.wins_full_board));
  return std::string(trim(object.line()));
}

}  // namespace

bool is_game_name(std::string_view name) {
  return !name.empty() && name[0] != '-' && name.size() <= max_name_length &&
         has_only(name, "-0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
}

bool is_rules_text(std::string_view game) {
  return trim(game).starts_with('{');
}

bool is_rules_path(std::string_view game) {
  game = trim(game);
  return (game.ends_with(".json") || game.ends_with(".JSON")) && !is_rules_text(game);
}

bool is_graph_path(std::string_view game) {
  return game.ends_with(".jsonl") || game.ends_with(".JSONL") || game.ends_with(".ndjson");
}

std::string read_rules_file(std::string_view path) {
  const File file(trim(path), File::Mode::inspect);
  const std::string label = label_of(file.path());
  if (!file.is_regular())
    throw InputError("{} is a folder, pipe or device, not a rules file", label);
  if (file.size() > max_rules_bytes)
    throw LimitError("{} is larger than the limit of 8 MiB for a rules file", label);
  LineReader lines = LineReader::of_text(file.read_at(0, file.size()), label);
  std::string text;
  while (const std::optional<Line> line = lines.next()) {
    if (line->is_too_long)
      throw LimitError("{}: line {} is longer than the limit of {} bytes", label, line->number,
                       max_line_bytes);
    // The parser would skip it too, but rules are told from a name by their first character.
    const bool is_comment = trim(line->text).starts_with("//") || is_markdown_fence(line->text);
    text += (is_comment ? "" : line->text) + '\n';
  }
  if (!is_rules_text(text))
    throw InputError("{} holds no JSON object, as a rules file does", label);
  return text;
}

SharedGame game_of_text(std::string_view text, std::optional<char32_t> first_mark) {
  if (!is_rules_text(text)) return make_any_game(text, first_mark);
  MorrisSpec spec = spec_of_rules(parse_rules(text));
  spec.definition = normal_form(spec);
  return spec.is_plain() ? with_first_mark(make_line_game(spec), first_mark) : make_morris(spec);
}

SharedGame load_game(std::string_view game, std::optional<char32_t> first_mark) {
  if (!is_rules_path(game)) return game_of_text(game, first_mark);
  const std::string text = read_rules_file(game);
  try {
    return game_of_text(text, first_mark);
  } catch (InputError& error) {
    error.prefix(label_of(trim(game)));
    throw;
  }
}

}  // namespace plybase
