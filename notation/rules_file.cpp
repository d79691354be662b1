#include "notation/rules_file.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "base/errors.h"
#include "base/files.h"
#include "base/text.h"
#include "games/line_game.h"
#include "notation/names.h"
#include "notation/stream/line_reader.h"

namespace plybase {
namespace {

using RulesValue = nlohmann::ordered_json;

constexpr std::size_t max_rules_bytes = 8 << 20;
constexpr std::size_t max_name_length = 64;

void check_key(const std::string& key, std::set<std::string>& seen) {
  const std::vector<std::string> known = {"name",    "width", "height", "k",     "lines",
                                          "blocked", "falls", "wrap",   "misere"};
  if (!seen.insert(key).second) throw InputError("the key {} is given twice", quote(key));
  if (std::ranges::count(known, key) != 0) return;
  if (const auto near = nearest_word(fold(key), known))
    throw InputError("unknown key {}; did you mean {}?", quote(key), quote(*near));
  throw InputError("unknown key {}; the keys are {}", quote(key), join(known, ", "));
}

RulesValue parse_rules(std::string_view text) {
  using Event = RulesValue::parse_event_t;
  std::set<std::string> seen;
  std::string key;
  const auto check = [&](int depth, Event event, const RulesValue& value) {
    if (event == Event::key) check_key(key = value.get<std::string>(), seen);
    if (depth > 3 || (depth > 0 && event == Event::object_start))
      throw InputError("{} holds more than numbers, cells or lists of cells", quote(key));
    return true;
  };
  try {
    if (text.find('\0') != std::string_view::npos)
      throw InputError("the rules hold a NUL, which no text has");
    return RulesValue::parse(text, check, true, true);
  } catch (const RulesValue::parse_error& error) {
    throw InputError("not valid JSON in line {}{}",
                     1 + std::ranges::count(text.substr(0, error.byte - 1), '\n'),
                     key.empty() ? "" : ", after the key " + quote(key));
  } catch (const RulesValue::out_of_range&) {
    throw InputError("the number of {} is out of range", quote(key));
  }
}

// Reads the keys in an order in which each needs only those before it.
class RulesReader {
 public:
  explicit RulesReader(std::string_view text) : object_(parse_rules(text)) {
    read_name();
    spec_.width = number("width", max_side_length);
    spec_.height = number("height", max_side_length);
    if (spec_.width * spec_.height > max_cells)
      throw LimitError("'width' and 'height' make {} cells, and the limit is {}",
                       spec_.width * spec_.height, max_cells);
    if (!is_given("k") && !is_given("lines"))
      throw InputError("there are no lines: give 'k', 'lines' or both");
    if (is_given("k")) spec_.run_length = number("k", std::max(spec_.width, spec_.height));
    spec_.blocked = cells(list("blocked"), "'blocked'");
    if (count(spec_.blocked) == spec_.width * spec_.height)
      throw InputError("'blocked' leaves no cell to play in");
    spec_.falls = flag("falls");
    spec_.wraps = flag("wrap");
    spec_.is_misere = flag("misere");
    read_lines();
  }

  LineGameSpec take_spec() { return std::move(spec_); }

 private:
  bool is_given(const char* key) const { return object_.contains(key) && !object_[key].is_null(); }
  const RulesValue& required(const char* key) const {
    if (!is_given(key)) throw InputError("the key '{}' is missing", key);
    return object_[key];
  }

  int number(const char* key, int most) const {
    const RulesValue& value = required(key);
    const double found = value.is_number() ? value.get<double>() : 0;
    if (found < 1 || found > most || found != std::floor(found))
      throw InputError("'{}' is {}, not a whole number from 1 to {}", key, quote(value.dump()),
                       most);
    return static_cast<int>(found);
  }

  bool flag(const char* key) const {
    if (is_given(key) && !object_[key].is_boolean())
      throw InputError("'{}' is {}, not true or false", key, quote(object_[key].dump()));
    return is_given(key) && object_[key].get<bool>();
  }

  const RulesValue& list(const char* key) const {
    static const RulesValue none = RulesValue::array();
    if (is_given(key) && !object_[key].is_array())
      throw InputError("'{}' is {}, not a list", key, quote(object_[key].dump()));
    return is_given(key) ? object_[key] : none;
  }

  Bits cells(const RulesValue& names, const std::string& where) const {
    Bits found = 0;
    for (const RulesValue& name : names) {
      const std::string typed = name.is_string() ? name.get<std::string>() : name.dump();
      const std::string text = fold(trim(typed));
      const bool has_letter = !text.empty() && text[0] >= 'a' && text[0] <= 'z';
      const std::optional<int> row = has_letter ? parse_integer(text.substr(1)) : std::nullopt;
      if (!row) throw InputError("{} in {} is not a cell such as \"b2\"", quote(typed), where);
      if (text[0] - 'a' >= spec_.width || *row < 1 || *row > spec_.height)
        throw InputError("{} in {} is off the {}x{} board", quote(typed), where, spec_.width,
                         spec_.height);
      const int cell = (*row - 1) * spec_.width + (text[0] - 'a');
      if (has(found, cell)) throw InputError("{} is twice in {}", quote(typed), where);
      found |= bit(cell);
    }
    return found;
  }

  void read_name() {
    const RulesValue& value = required("name");
    const std::string& name = spec_.name = value.is_string() ? value.get<std::string>() : "";
    const auto is_allowed = [](char letter) {
      return letter == '-' || (letter >= '0' && letter <= '9') ||
             ((letter | ' ') >= 'a' && (letter | ' ') <= 'z');
    };
    if (name.empty() || name[0] == '-' || name.size() > max_name_length ||
        !std::ranges::all_of(name, is_allowed)) {
      throw InputError("'name' is {}, not up to {} letters, digits and dashes with no dash first",
                       quote(value.is_string() ? name : value.dump()), max_name_length);
    }
    if (is_built_in(name))
      throw InputError("'name' is {}, which is a built-in game's", quote(name));
  }

  void read_lines() {
    std::vector<Bits>& lines = spec_.further_lines;
    for (const RulesValue& line : list("lines")) {
      const std::string where = fmt::format("item {} of 'lines'", lines.size() + 1);
      if (!line.is_array() || line.empty())
        throw InputError(R"({} is {}, not a list of cells as in [["a1", "b2"]])", where,
                         quote(line.dump()));
      lines.push_back(cells(line, where));
    }
    std::ranges::sort(lines);
    lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
    if (const std::size_t all = lines_of(spec_).size(); all > max_lines)
      throw LimitError("'k' and 'lines' make {} lines, and the limit is {}", with_commas(all),
                       with_commas(max_lines));
    std::erase_if(lines, [&](Bits line) { return (line & spec_.blocked) != 0; });
  }

  RulesValue object_;
  LineGameSpec spec_;
};

// Stored files depend on this form to the letter.
std::string normal_form(const LineGameSpec& spec) {
  const auto names = [&](Bits cells) {
    RulesValue list = RulesValue::array();
    for (const int cell : Cells(cells))
      list.push_back(cell_name(cell % spec.width, cell / spec.width));
    return list;
  };
  RulesValue object = {{"name", spec.name}, {"width", spec.width}, {"height", spec.height}};
  if (spec.run_length != 0) object["k"] = spec.run_length;
  if (spec.run_length == 0) object["lines"] = RulesValue::array();
  for (const Bits line : spec.further_lines) object["lines"].push_back(names(line));
  if (spec.blocked != 0) object["blocked"] = names(spec.blocked);
  if (spec.falls) object["falls"] = true;
  if (spec.wraps) object["wrap"] = true;
  if (spec.is_misere) object["misere"] = true;
  return object.dump();
}

}  // namespace

bool is_rules_text(std::string_view game) {
  return trim(game).starts_with('{');
}

bool is_rules_path(std::string_view game) {
  game = trim(game);
  return (game.ends_with(".json") || game.ends_with(".JSON")) && !is_rules_text(game);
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
    // JSON's reader would skip it too, but rules are told from a name by their first character.
    text += (trim(line->text).starts_with("//") ? "" : line->text) + '\n';
  }
  if (!is_rules_text(text))
    throw InputError("{} holds no JSON object, as a rules file does", label);
  return text;
}

SharedRules game_of_text(std::string_view text, std::optional<char32_t> first_mark) {
  if (!is_rules_text(text)) return make_game(text, first_mark);
  LineGameSpec spec = RulesReader(text).take_spec();
  spec.definition = normal_form(spec);
  std::unique_ptr<Rules> rules = make_line_game(spec);
  if (first_mark) rules->state_first_mark(*first_mark);
  return rules;
}

SharedRules load_game(std::string_view game, std::optional<char32_t> first_mark) {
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
