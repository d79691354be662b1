#include <nlohmann/json.hpp>
#include <utility>

#include "base/errors.h"
#include "base/json.h"
#include "notation/grammar/grammar.h"

namespace plybase {
namespace {

constexpr int max_value_depth = 32;
constexpr int max_values = 1'000'000;

//     value   = string | word | [word] "(" items ")" | "[" items "]" | "{" members "}"
//     items   = values with commas or blanks between them, and perhaps a comma at the end
//     members = the same of value ":" value, with commas
struct ValueParser {
  std::string_view text;
  std::size_t at = 0;
  int values = 0;
  std::string_view last_key;

  std::string after_key() const {
    return last_key.empty() ? "" : ", after the key " + quote(last_key);
  }

  [[noreturn]] void fail() const {
    const auto breaks = std::ranges::count(text.substr(0, at), '\n');
    throw InputError("not valid JSON or Python at {} {}{}", breaks > 0 ? "line" : "character",
                     (breaks > 0 ? breaks : at) + 1, after_key());
  }

  // Whether the next token is this one. A NUL stands for the end.
  bool take(char token) {
    for (; at < text.size(); ++at) {
      if (text[at] == '/' && text.substr(at, 2) == "//")
        at = std::min(text.find('\n', at), text.size()) - 1;
      else if (text[at] == '/' && text.substr(at, 2) == "/*")
        at = std::min(text.find("*/", at + 2), text.size() - 2) + 1;
      else if (text[at] != ' ' && (text[at] < '\t' || text[at] > '\r'))
        break;
    }
    if (at == text.size() || token == '\0') return at == text.size() && token == '\0';
    return text[at] == token && ++at != 0;
  }

  TextTree value(int depth) {
    if (take('"') || take('\'')) return quoted();
    const std::size_t begin = at;
    at = std::min(text.find_first_of(" \t\r\n,:;/=()[]{}\"'", at), text.size());
    const std::string_view word = text.substr(begin, at - begin);
    if (!word.empty() && !text.substr(at).starts_with('(')) return {TextTree::word, word};
    const char closer = take('(') ? ')' : take('[') ? ']' : take('{') ? '}' : '\0';
    if (closer == '\0') fail();
    TextTree tree = items(closer, depth + 1);
    tree.text = text.substr(begin, at - begin);
    if (word.empty() || tree.items.empty()) return tree;
    return std::move(tree.items.back());
  }

  TextTree quoted() {
    const std::size_t begin = at;
    TextTree tree{TextTree::string};
    for (; at < text.size() && text[at] != text[begin - 1]; ++at) {
      tree.has_escapes |= text[at] == '\\';
      if (text[at] == '\\' && at + 1 < text.size()) ++at;
    }
    if (at == text.size()) fail();
    tree.text = text.substr(begin, at++ - begin);
    return tree;
  }

  TextTree items(char closer, int depth) {
    if (depth > max_value_depth + 1)
      throw LimitError("the JSON nests deeper than the limit of {}{}", max_value_depth,
                       after_key());
    const bool is_map = closer == '}';
    TextTree tree{is_map ? TextTree::map : TextTree::list};
    for (bool follows_comma = true; !take(closer);) {
      if (++values > 2 * max_values)
        throw LimitError("the JSON has more than the limit of {} values", with_commas(max_values));
      if (take(',') || take(';') || take('/')) {
        if (!std::exchange(follows_comma, true)) continue;
        if (is_map) fail();
        tree.items.push_back({TextTree::word, text.substr(at - 1, 0)});
        continue;
      }
      if (!std::exchange(follows_comma, false) && is_map) fail();
      TextTree item = value(depth);
      if (is_map) {
        if (last_key = item.text; !take(':')) fail();
        tree.keys.push_back(std::exchange(item, value(depth)));
      } else if (closer == ')' && take('=')) {
        value(depth);
        continue;
      }
      tree.items.push_back(std::move(item));
    }
    return tree;
  }
};

}  // namespace

const TextTree& TextTree::operator[](std::string_view key) const {
  static const TextTree absent{word, "null"};
  const auto found = std::ranges::find(keys, key, &TextTree::text);
  return found == keys.end() ? absent : items[found - keys.begin()];
}

std::string TextTree::str() const {
  if (has_escapes) {
    const std::string json = '"' + replace_all(std::string(text), "\\'", "'") + '"';
    const nlohmann::json parsed = nlohmann::json::parse(json, nullptr, false);
    if (parsed.is_string()) return parsed;
  }
  if (kind != list) return std::string(text);
  std::string printed = "[";
  for (const TextTree& item : items) {
    if (&item != items.data()) printed += ',';
    const bool needs_quotes = item.kind == string || (item.kind == word && item.text.empty());
    if (item.has_escapes) {
      printed += trim(Json(item.str()).line());
    } else {
      printed += needs_quotes ? '"' + item.str() + '"' : item.str();
    }
  }
  return printed + ']';
}

TextTree take_value(std::string_view& text) {
  ValueParser parser{text};
  TextTree tree = parser.value(0);
  text.remove_prefix(parser.at);
  return tree;
}

TextTree parse_values(std::string_view text) {
  return ValueParser{text}.items('\0', 0);
}

}  // namespace plybase
