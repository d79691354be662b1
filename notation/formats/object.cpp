// A JSON object or a Python dict: a record, such as {"board": "010200000", "to_move": 1}, or one
// member of a policy, such as {"110220000": 2}.
#include "notation/dialects/recoding.h"
#include "notation/formats/format.h"
#include "notation/named.h"

namespace plybase {
namespace {

// A map from actions to their values, or a flat or nested list with one for each action.
void add_action_values(const TextTree& values, Record& record) {
  for (std::size_t i = 0; i < values.items.size(); ++i) {
    const TextTree& item = values.items[i];
    if (values.kind == TextTree::list && item.kind == TextTree::list) {
      if (values.items.size() > 1 && item.items.size() > 1)
        record.value_rows.push_back(item.items.size());
      add_action_values(item, record);
    } else {
      record.action_values.push_back({values.keys.empty() ? "" : values.keys[i].str(), item.str()});
    }
  }
  // A state that the agent has only seen has none.
  if (values.items.empty()) record.action_values.emplace_back();
}

// The board and the action of a key such as "((1, 1, 0, ...), 2)", or nothing.
std::vector<std::string> parts_of_key(const std::string& key) {
  if (!key.starts_with('(') && !key.starts_with('[')) return {};
  const TextTree all = parse_values(key);
  const std::vector<TextTree>& parts = all.items[0].items;
  if (parts.size() != 2 || parts[1].items.size() > 2 || parts[0].str().size() < 9) return {};
  return {parts[0].str(), parts[1].str()};
}

std::string board_named_by(const TextTree& value) {
  const std::string board = value.is_leaf() ? value.str() : std::string(value.text);
  return board.empty() ? std::string(empty_board) : board;
}

// The board and the move of a key such as "(((1, 2), 1), 'a')", or nothing.
std::vector<std::string> named_parts_of_key(const Game& game, const std::string& key) {
  if (!key.starts_with('(') || find_named_position(game, key)) return {};
  const TextTree all = parse_values(key);
  const std::vector<TextTree>& parts = all.items[0].items;
  if (parts.size() != 2) return {};
  return {board_named_by(parts[0]), board_named_by(parts[1])};
}

bool is_board_key(const TextTree& key, const Game* named_game) try {
  if (named_game != nullptr) {
    const std::string text = board_named_by(key);
    if (column_named(text)) return false;
    const std::vector<std::string> parts = named_parts_of_key(*named_game, text);
    return find_named_position(*named_game, parts.empty() ? text : parts[0]).has_value();
  }
  // No board is as short as the usual keys.
  if (key.text.size() < 9) return false;
  const std::vector<std::string> parts = parts_of_key(key.str());
  return looks_like_position(parts.empty() ? key.str() : parts[0]);
} catch (const InputError&) {
  return false;
}

// Its value is a move, the Q-value of the key's action, or the Q-values of all actions.
Record read_policy_member(const std::string& key, const TextTree& value) {
  Record record = Record::of("", key);
  const bool is_pair =
      value.kind == TextTree::list && value.items.size() == 2 && value.items[0].is_leaf();
  const std::vector<std::string> parts = parts_of_key(key);
  if (!value.is_leaf() && !is_pair) {
    add_action_values(value, record);
  } else if (!parts.empty() && (value.kind == TextTree::word || parse_real(value.text))) {
    record.fields[Record::board] = parts[0];
    record.action_values.push_back({parts[1], value.str()});
  } else if (value.kind == TextTree::word && has_any(value.text, ".")) {
    throw AmbiguousInput(
        "{} may be a move, or the value of the position; write moves as whole numbers or names",
        quote(value.text));
  } else {
    record.fields[Record::move] = value.is_null() ? "" : value.str();
    record.move_is_action = true;
  }
  return record;
}

// The same in a game without cells, where a move may be any text.
Record read_named_member(const Game& game, const TextTree& key, const TextTree& value) {
  Record record = Record::of("", board_named_by(key));
  if (const auto parts = named_parts_of_key(game, record[Record::board]); !parts.empty()) {
    record.fields[Record::board] = parts[0];
    record.action_values.push_back({parts[1], value.str()});
  } else if (!value.is_leaf()) {
    add_action_values(value, record);
  } else if (!value.is_null()) {
    record.fields[Record::move] = value.str();
  }
  return record;
}

// The keys that only other programs have.
void read_dialects_keys(const Dialect& dialect, const TextTree& object, Record& record) {
  read_game_arena(object, record);
  if (!record.own_game.empty() || dialect.is_own()) return;
  if (dialect.read_keys != nullptr) dialect.read_keys(object, record);
  for (const std::string_view key : {"observation", "history", "actions"}) {
    if (record.has_position() || object[key].kind != TextTree::list) continue;
    record.fields[key == "observation" ? Record::board : Record::moves] = object[key].str();
  }
}

// An object goes on below if its line ends after the brace or a comma. Any other line
// that is cut short gets its error at once, which a coprocess may be waiting for.
std::size_t length_of_object(LineReader& ahead) {
  const std::string_view line = ahead.peek_line(0).value_or("");
  const bool may_go_on =
      line.size() > max_line_bytes || trim(line) == "{" || trim(line).ends_with(',');
  return may_go_on ? ahead.end_of_line(length_of_value(ahead)) : line.size();
}

}  // namespace

const Format object_format = {[](std::string_view text) { return trim(text).starts_with('{'); },
                              length_of_object,
                              [](std::string_view text, const Dialect& dialect) {
                                return read_object(text, dialect, nullptr);
                              }};

Record read_object(std::string_view text, const Dialect& dialect, const Game* named_game) {
  const TextTree object = take_value(text);
  if (!has_only(text, " \t\r\n,"))
    throw InputError("{} follows the JSON object; each line needs one whole object", quote(text));
  if (object.keys.size() == 1 && is_board_key(object.keys[0], named_game)) {
    return named_game != nullptr ? read_named_member(*named_game, object.keys[0], object.items[0])
                                 : read_policy_member(object.keys[0].str(), object.items[0]);
  }
  Record record;
  record.order = Record::Moves::likely_lead_to_board;
  Record::Given given;
  for (std::size_t i = 0; i < object.keys.size(); ++i) {
    const std::string name = object.keys[i].str();
    const std::optional<Record::Column> role = column_named(name);
    if (role && !may_repeat(*role) && given[*role])
      throw InputError("{} is given twice", quote(name));
    if (role) given[*role] = true;
    read_column(role, name, object.items[i], record);
    if (named_game != nullptr && (role == Record::board || role == Record::state) &&
        !object.items[i].is_null())
      record.fields[*role] = board_named_by(object.items[i]);
  }
  record.settle_columns(given);
  read_dialects_keys(dialect, object, record);
  // No moves lead to the start.
  if (!record.has_position() && object["moves"].text.empty()) record.fields[Record::moves] = "[]";
  if (record.has_position()) return record;
  std::vector<std::string> keys;
  for (const TextTree& key : object.keys) {
    if (keys.size() < 6) keys.push_back(quote(key.text));
  }
  throw InputError("there is no board{}{}", keys.empty() ? "" : " and no moves among the keys ",
                   join(keys, ", "));
}

void read_column(std::optional<Record::Column> role, std::string_view name, const TextTree& value,
                 Record& record) {
  // Among an agent's figures these must not pass for a key that is left out.
  const bool is_chance = role == Record::q || role == Record::probability || role == Record::weight;
  if (!is_chance && (value.is_null() || (value.is_nan() && role != Record::value))) return;
  if (!role || !record[*role].empty()) {
    if (value.is_leaf()) record.add_tag(name, value.str());
  } else if (role == Record::q && !value.is_leaf()) {
    add_action_values(value, record);
  } else if (role != Record::moves || value.items.empty() || value.items[0].kind != TextTree::map) {
    // In our own output `moves` lists the legal moves as objects, and is no transcript.
    record.fields[*role] = value.str();
  }
}

bool begins_policy_map(std::string_view text, const Game* named_game) try {
  if (!trim(text).starts_with('{')) return false;
  text = text.substr(text.find('{') + 1, max_position_bytes);
  return is_board_key(take_value(text), named_game);
} catch (const InputError&) {
  return false;
}

std::size_t length_of_value(LineReader& ahead, bool is_member) {
  std::size_t at = 0;
  std::string_view text;
  char quotation_mark = 0;
  for (int depth = 0; at < text.size() || at < (text = ahead.peek(at + 1)).size(); ++at) {
    const char byte = text[at];
    const bool closes = byte == '}' || byte == ']' || byte == ')';
    if (quotation_mark != 0) {
      if (byte == '\\') ++at;
      if (byte == quotation_mark) quotation_mark = 0;
    } else if (byte == '"' || byte == '\'') {
      quotation_mark = byte;
    } else if (byte == '{' || byte == '[' || byte == '(') {
      ++depth;
    } else if (depth == 0 && at > 0 && (byte == ',' || closes || (byte == '\n' && !is_member))) {
      return at;
    } else if (closes && --depth <= 0 && !is_member) {
      return at + 1;
    }
  }
  return text.size();
}

}  // namespace plybase
