#include "query/input/record.h"

#include <nlohmann/json.hpp>

#include "base/errors.h"
#include "base/text.h"

namespace plybase {
namespace {

using nlohmann::json;

constexpr int max_json_depth = 32;

json parse_object(std::string_view text) {
  std::array<bool, Record::columns> seen{};
  const auto check = [&](int depth, json::parse_event_t event, const json& parsed) {
    if (depth > max_json_depth) {
      throw LimitError("the JSON nests deeper than the limit of {}", max_json_depth);
    }
    if (depth != 1 || event != json::parse_event_t::key) return true;
    const auto& key = parsed.get_ref<const std::string&>();
    const auto column = column_named(key);
    if (column && std::exchange(seen[*column], true)) {
      throw InputError("{} is given twice", quote(key));
    }
    return true;
  };
  try {
    return json::parse(text, check);
  } catch (const json::parse_error& error) {
    throw InputError("not valid JSON at character {}; each line needs one whole object",
                     error.byte);
  } catch (const json::exception&) {
    throw InputError("a number in the JSON is out of range");
  }
}

}  // namespace

std::optional<Record::Column> column_named(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, Record::Column>, 14> names = {{
      {"board", Record::board},
      {"position", Record::board},
      {"tomove", Record::to_move},
      {"side", Record::to_move},
      {"sidetomove", Record::to_move},
      {"turn", Record::to_move},
      {"game", Record::game},
      {"moves", Record::moves},
      {"move", Record::move},
      {"probability", Record::probability},
      {"prob", Record::probability},
      {"probs", Record::probability},
      {"p", Record::probability},
      {"value", Record::value},
  }};
  if (name.size() > 64) return std::nullopt;
  const std::string plain = join(words_of(fold(printable(trim(name))), " _-"), "");
  for (const auto& [known, column] : names) {
    if (plain == known) return column;
  }
  return std::nullopt;
}

void read_json_object(std::string_view text, Record& record) {
  const json object = parse_object(text);
  for (const auto& [key, value] : object.items()) {
    const auto column = column_named(key);
    if (!column || value.is_null()) continue;
    // In our own output `moves` lists the legal moves as objects, and is no transcript.
    if (column == Record::moves && value.is_array() && !value.empty() && value[0].is_object()) {
      continue;
    }
    record.fields[*column] = value.is_string() ? value.get<std::string>() : value.dump();
  }
}

}  // namespace plybase
