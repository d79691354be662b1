#include "notation/record.h"

#include <nlohmann/json.hpp>

#include "base/errors.h"
#include "base/text.h"
#include "notation/dialects/kaggle.h"
#include "notation/formats/python_literal.h"

namespace plybase {
namespace {

using nlohmann::json;

constexpr int max_json_depth = 32;

// A first reading that only checks. The parser's own callbacks take quadratic time on long arrays.
class Checker final : public nlohmann::json_sax<json> {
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
    if (column && column != Record::player && std::exchange(seen_[*column], true)) {
      throw InputError("{} is given twice", quote(name));
    }
    return true;
  }

  bool parse_error(std::size_t byte, const std::string& /*token*/,
                   const json::exception& error) override {
    if (dynamic_cast<const json::out_of_range*>(&error) != nullptr)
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

json parse_object(std::string_view text) {
  const std::string converted =
      text.find_first_of("'(") == std::string_view::npos ? "" : python_as_json(text);
  if (!converted.empty()) text = converted;
  Checker checker;
  json::sax_parse(text, &checker);
  return json::parse(text);
}

// What other programs call the board and the moves.
void read_dialects_keys(const json& object, Dialect dialect, Record& record) {
  if (dialect == Dialect::kaggle) return read_kaggle(object, record);
  if (!record[Record::board].empty() || !record[Record::moves].empty()) return;
  if (dialect == Dialect::pettingzoo && record[Record::player].empty()) {
    const json mask = object.value("action_mask", json());
    if (mask.is_array() && mask.dump().find_first_of("1t") == std::string::npos)
      record.fields[Record::player] = waiting_observer;
    if (const json agent = object.value("agent", json()); agent.is_string())
      record.fields[Record::player] = agent;
  }
  for (const auto& [key, column] : {std::pair("observation", Record::board),
                                    {"history", Record::moves},
                                    {"actions", Record::moves}}) {
    if (dialect != Dialect::plybase && object.contains(key) && object[key].is_array()) {
      record.fields[column] = object[key].dump();
      return;
    }
  }
  if (!object.contains("steps") && !object.contains("observation")) return;
  const bool has_planes = object.contains("observation") && object["observation"].is_array();
  throw InputError(Remedy{has_planes ? "`dialect pettingzoo` reads its observation"
                                     : "`dialect kaggle` reads ConnectX's objects"},
                   "there is no board");
}

}  // namespace

std::optional<Record::Column> column_named(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, Record::Column>, 27> names = {{
      {"board", Record::board},
      {"position", Record::board},
      {"tomove", Record::to_move},
      {"side", Record::to_move},
      {"sidetomove", Record::to_move},
      {"turn", Record::to_move},
      {"player", Record::player},
      {"currentplayer", Record::player},
      {"activeplayer", Record::player},
      {"nextplayer", Record::player},
      {"playertomove", Record::player},
      {"mover", Record::player},
      {"toplay", Record::player},
      {"sidetoplay", Record::player},
      {"whoseturn", Record::player},
      {"next", Record::player},
      {"stm", Record::player},
      {"colour", Record::player},
      {"color", Record::player},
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
  const std::string plain =
      join(words_of(fold(printable(replace_all(std::string(trim(name)), "\n", " "))), " _-"), "");
  for (const auto& [known, column] : names) {
    if (plain == known) return column;
  }
  return std::nullopt;
}

void read_json_object(std::string_view text, Dialect dialect, Record& record) {
  const json object = parse_object(text);
  for (const auto& [key, value] : object.items()) {
    const auto column = column_named(key);
    if (value.is_null()) continue;
    if (!column || !record[*column].empty()) {
      if (record.ignored.empty()) record.ignored = quote(key);
      continue;
    }
    // In our own output `moves` lists the legal moves as objects, and is no transcript.
    if (column == Record::moves && value.is_array() && !value.empty() && value[0].is_object()) {
      continue;
    }
    record.fields[*column] = value.is_string() ? value.get<std::string>() : value.dump();
  }
  read_dialects_keys(object, dialect, record);
  // No moves lead to the start.
  if (record[Record::board].empty() && object.value("moves", json()) == "")
    record.fields[Record::moves] = "[]";
}

}  // namespace plybase
