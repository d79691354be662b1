// A JSON object, or a dict as Python prints it: {"board": "010200000", "to_move": 1}
#include "notation/formats/json.h"

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "notation/board/position_parser.h"
#include "notation/dialects/dialect.h"
#include "notation/formats/format.h"
#include "notation/formats/python_literal.h"

namespace plybase {
namespace {

using JsonValue = nlohmann::json;

constexpr int max_json_depth = 32;

// A first reading that only checks. The parser's own callbacks take quadratic time on long arrays.
class Checker final : public nlohmann::json_sax<JsonValue> {
 public:
  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
  bool string(string_t& /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool start_object(std::size_t /*size*/) override { return nest(1); }
  bool end_object() override { return nest(-1); }
  bool start_array(std::size_t /*size*/) override { return nest(1); }
  bool end_array() override { return nest(-1); }

  bool key(string_t& name) override {
    const auto column = depth_ == 1 ? column_named(name) : std::nullopt;
    if (column && !may_repeat(*column) && std::exchange(seen_[*column], true)) {
      throw InputError("{} is given twice", quote(name));
    }
    return true;
  }

  bool parse_error(std::size_t byte, const std::string& /*token*/,
                   const JsonValue::exception& error) override {
    if (dynamic_cast<const JsonValue::out_of_range*>(&error) != nullptr)
      throw InputError("a number in the JSON is out of range");
    throw InputError("not valid JSON at character {}; each line needs one whole object", byte);
  }

 private:
  bool nest(int step) {
    depth_ += step;
    if (depth_ <= max_json_depth + 1) return true;
    throw LimitError("the JSON nests deeper than the limit of {}", max_json_depth);
  }

  int depth_ = 0;
  std::array<bool, Record::columns> seen_{};
};

JsonValue parse_object(std::string_view text) {
  const std::string converted = JsonValue::accept(text) ? "" : python_as_json(text);
  if (!converted.empty()) text = converted;
  Checker checker;
  JsonValue::sax_parse(text, &checker);
  return JsonValue::parse(text);
}

std::string text_of_value(const JsonValue& value) {
  return value.is_string() ? value.get<std::string>() : value.is_null() ? "" : value.dump();
}

// A list with a value for every action, or an object of actions and their values.
void read_action_values(const JsonValue& values, Record& record) {
  for (const auto& [action, q] : values.items())
    record.action_values.push_back(
        {values.is_array() ? "" : action, q.is_null() ? "null" : text_of_value(q)});
  // A state that the agent has only seen has none.
  if (values.empty()) record.action_values.emplace_back();
}

void read_columns(const JsonValue& object, Record& record) {
  for (const auto& [key, value] : object.items()) {
    const auto column = column_named(key);
    // Among an agent's figures these must not pass for a key that is left out.
    const bool is_chance = column && (*column == Record::q || *column == Record::probability ||
                                      *column == Record::weight);
    const bool is_nan = value == "NaN";
    if ((value.is_null() && is_chance) || (is_nan && (is_chance || column == Record::value)))
      record.fields[column.value()] = is_nan ? "NaN" : "null";
    if (value.is_null() || is_nan) continue;
    if (!column || !record[*column].empty()) {
      if (value.is_primitive()) record.add_tag(key, text_of_value(value));
    } else if (column == Record::q && value.is_structured()) {
      read_action_values(value, record);
    } else if (column != Record::moves || !value.is_array() || value.empty() ||
               !value[0].is_object()) {
      // In our own output `moves` lists the legal moves as objects, and is no transcript.
      record.fields[*column] = text_of_value(value);
    }
  }
  record.settle_columns(!record[Record::q].empty());
}

[[noreturn]] void refuse_without_board(const JsonValue& object) {
  std::vector<std::string> keys;
  for (const auto& item : object.items()) {
    if (keys.size() < 6) keys.push_back(quote(item.key()));
  }
  throw InputError("there is no board{}{}", keys.empty() ? "" : " and no moves among the keys ",
                   join(keys, ", "));
}

Record read_json_object(std::string_view text, const Dialect& dialect) {
  const JsonValue object = parse_object(text);
  Record record;
  if (object.size() == 1 && object.front().is_structured() && !column_named(object.begin().key()) &&
      begins_json_table(text)) {
    record.fields[Record::board] = object.begin().key();
    read_action_values(object.front(), record);
    return record;
  }
  record.order = Record::Moves::likely_lead_to_board;
  read_columns(object, record);
  read_dialects_keys(dialect, object, record);
  // No moves lead to the start.
  // NOLINTNEXTLINE(readability-container-size-empty): to JSON, null is empty and "" is not.
  if (record[Record::board].empty() && object.value("moves", JsonValue()) == "")
    record.fields[Record::moves] = "[]";
  if (!record.has_position()) refuse_without_board(object);
  return record;
}

// An object goes on below if its line ends after the brace or a comma. Any other line that is cut
// short gets its error at once, which a coprocess may be waiting for.
EndFinder find_end_of_object(std::string_view line) {
  line = trim(line);
  const bool may_go_on = line == "{" || line.starts_with("{\n") || line.ends_with(',');
  return [may_go_on, brackets = EndOfJson()](std::string_view all) mutable {
    return !may_go_on || brackets(all) ? std::optional(all.size()) : std::nullopt;
  };
}

}  // namespace

std::optional<std::size_t> EndOfJson::operator()(std::string_view text) {
  for (; at_ < text.size(); ++at_) {
    const char byte = text[at_];
    const bool closes = byte == '}' || byte == ']';
    if (quote_ != 0) {
      if (byte == '\\') ++at_;
      if (byte == quote_) quote_ = 0;
      if (quote_ == 0 && depth_ == 0 && !is_member_) return at_ + 1;
    } else if (byte == '"' || byte == '\'') {
      quote_ = byte;
    } else if (byte == '{' || byte == '[') {
      ++depth_;
    } else if (depth_ == 0 && at_ > 0 && (byte == ',' || closes || (byte == '\n' && !is_member_))) {
      return at_;
    } else if (closes && --depth_ <= 0) {
      return at_ + 1;
    }
  }
  return std::nullopt;
}

bool begins_json_list(std::string_view text) {
  text = trim(text);
  if (!text.starts_with('[')) return false;
  text = trim(text.substr(1));
  return text.empty() || text == "]" || text.starts_with('{');
}

bool begins_json_table(std::string_view text) {
  text = trim(text);
  if (!text.starts_with('{')) return false;
  text = trim(text.substr(1)).substr(0, 1024);
  const std::size_t end =
      text.starts_with('"') || text.starts_with('\'') ? text.find(text[0], 1) : 0;
  // No board is as short as the usual keys.
  return end > 8 && end != std::string_view::npos && looks_like_position(text.substr(1, end - 1));
}

Format json_format() {
  return {.detect = [](std::string_view text) { return trim(text).starts_with('{'); },
          .find_end = find_end_of_object,
          .parse = read_json_object,
          .stands_among_rows = true};
}

}  // namespace plybase
