#include "notation/formats/python_literal.h"

#include <cctype>
#include <vector>

#include "base/text.h"

namespace plybase {
namespace {

// Returns the place after the closing quotation mark.
std::size_t copy_string(std::string_view text, std::size_t at, std::string& json) {
  const char mark = text[at];
  json += '"';
  for (++at; at < text.size() && text[at] != mark; ++at) {
    const bool is_escaped = text[at] == '\\' && at + 1 < text.size();
    if (is_escaped) ++at;
    if (text[at] == '"' || (is_escaped && text[at] != '\'')) json += '\\';
    json += text[at];
  }
  if (at < text.size()) json += '"';
  return at + 1;
}

std::size_t end_of_word(std::string_view text, std::size_t at) {
  while (at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0 ||
                              text[at] == '.' || text[at] == '_'))
    ++at;
  return at;
}

// JSON has no infinity, but a number that is as good for comparing.
std::string json_of_word(std::string_view word) {
  if (word == "None" || word == "NaN" || word == "nan") return "null";
  if (word == "Infinity" || word == "inf") return "1e308";
  if (word == "True" || word == "False") return word == "True" ? "true" : "false";
  return std::string(word) + (word.ends_with('.') ? "0" : "");
}

void drop_last_comma(std::string& json) {
  const std::size_t last = json.find_last_not_of(" \t\r\n");
  if (last != std::string::npos && json[last] == ',') json.resize(last);
}

}  // namespace

std::string python_as_json(std::string_view text) {
  std::string json;
  // For each open parenthesis, whether it is a call's and not a tuple's.
  std::vector<bool> are_calls;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view word = text.substr(at, end_of_word(text, at) - at);
    const char next = at + word.size() < text.size() ? text[at + word.size()] : '\0';
    if (word == "dtype" && next == '=') {
      drop_last_comma(json);
      at = text.find(')', at);
    } else if (next == '(') {
      are_calls.push_back(!word.empty());
      json += word.empty() ? "[" : "";
      at += word.size() + 1;
    } else if (!word.empty()) {
      const bool is_number_as_key =
          next == ':' && std::isdigit(static_cast<unsigned char>(word[0])) != 0;
      const std::size_t last = json.find_last_not_of(" \t\r\n");
      const bool is_nan_as_value =
          fold(word) == "nan" && last != std::string::npos && json[last] == ':';
      json += is_nan_as_value    ? "\"NaN\""
              : is_number_as_key ? '"' + std::string(word) + '"'
                                 : json_of_word(word);
      at += word.size();
    } else if (next == '\'' || next == '"') {
      at = copy_string(text, at, json);
    } else if (next == ')' && !are_calls.empty()) {
      drop_last_comma(json);
      json += are_calls.back() ? "" : "]";
      are_calls.pop_back();
      ++at;
    } else {
      json += text[at++];
    }
  }
  return json;
}

}  // namespace plybase
