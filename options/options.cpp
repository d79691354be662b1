#include "options/options.h"

#include <algorithm>
#include <map>

#include "base/json.h"
#include "base/text.h"
#include "base/units.h"

namespace plybase {
namespace {

std::string table_name(std::string_view name) {
  std::string plain(name);
  std::ranges::replace(plain, '_', '-');
  return plain;
}

std::string spelling(std::string_view name, Door door) {
  return door == Door::terminal ? fmt::format("--{}", name)
                                : replace_all(std::string(name), "-", "_");
}

// As the door writes it. In a remedy, it ends in = where a value must follow.
std::string setting_text(const std::string& setting, Door door, bool is_remedy) {
  const std::string name = split(setting, ' ').front();
  std::string value = setting.substr(name.size());
  if (door == Door::terminal || (value.empty() && !is_remedy)) return spelling(name, door) + value;
  const auto is_switch = [&](const Option& option) {
    return option.name == name && option.type.kind == OptionType::flag;
  };
  if (std::ranges::any_of(option_table(), is_switch)) value = "true";
  return fmt::format("{}={}", spelling(name, door), trim(value));
}

std::string with_settings(std::string_view words, Door door, bool is_remedy) {
  std::vector<std::string> parts = split(words, '`');
  for (std::size_t i = 1; i < parts.size(); i += 2)
    parts[i] = setting_text(parts[i], door, is_remedy);
  return join(parts, "");
}

// Whether the door has each setting that the remedy names. SQL's arguments have no names, and a
// request to a server can only lower its time.
bool is_at_hand(const Remedy& remedy, Door door) {
  const std::vector<std::string> parts = split(remedy.text, '`');
  for (std::size_t i = 1; i < parts.size(); i += 2) {
    const std::string name = split(parts[i], ' ').front();
    const auto is_it = [&](const Option& option) {
      return option.name == name && option.passes(door);
    };
    if (door == Door::sql || (door == Door::http && name == "time") ||
        std::ranges::none_of(option_table(), is_it))
      return false;
  }
  return !remedy.text.empty();
}

// The value in the one form that the getters read. Throws InputError.
std::string checked_value(const Option& option, std::string_view value, Door door) {
  const auto [kind, placeholder, least, most] = option.type;
  if (kind == OptionType::text) return std::string(value);
  std::string word = fold(trim(value));
  const auto is_among = [&](std::string_view words) {
    return std::ranges::count(split(words, '|'), word) != 0;
  };
  const auto refusal = [&](const std::string& need) {
    return InputError("{} {}, not {}", spelling(option.name, door), need, quote(value));
  };
  const auto is_in_range = [&](auto number) {
    return number && *number >= option.type.least && *number <= option.type.most;
  };
  // In an address, a switch's name alone turns it on.
  if (kind == OptionType::flag && is_among("1|true|yes|on|")) return "1";
  if (kind == OptionType::flag && !is_among("0|false|no|off")) throw refusal("is true or false");
  if (kind == OptionType::choice && !is_among(placeholder))
    throw refusal("must be one of " + replace_all(std::string(placeholder), "|", ", "));
  if (kind == OptionType::integer && !is_in_range(parse_integer(word)))
    throw refusal(fmt::format("needs a whole number from {} to {}", least, most));
  if (kind == OptionType::real && !is_in_range(parse_real(word)))
    throw refusal(fmt::format("needs a number from {} to {}", least, most));
  if (kind == OptionType::size && !parse_byte_size(word))
    throw refusal("needs a size such as 500M or 4G");
  return word;
}

}  // namespace

Options::Options(std::string_view command, Door door) : door_(door) {
  static const auto commands = [] {
    std::map<std::string, Rows, std::less<>> all;
    for (const Option& option : option_table()) {
      for (const std::string& name : words_of(option.commands))
        ensure(all[name].emplace(option.name, &option).second, "a command has an option twice");
    }
    return all;
  }();
  const auto found = commands.find(command);
  if (found == commands.end()) throw InputError("there is no command {}", quote(command));
  command_ = &*found;
}

const Option* Options::row(std::string_view name) const {
  const auto found = command_->second.find(name);
  return found == command_->second.end() ? nullptr : found->second;
}

std::vector<const Option*> Options::rows() const {
  std::vector<const Option*> rows;
  for (const Option& option : option_table()) {
    if (row(option.name) == &option && option.passes(door_)) rows.push_back(&option);
  }
  return rows;
}

bool Options::takes(std::string_view name) const {
  const Option* option = row(table_name(name));
  return option != nullptr && option->passes(door_);
}

void Options::set(std::string_view name, std::string_view value) {
  if (!takes(name)) throw unknown(name);
  const Option& option = *row(table_name(name));
  std::string checked = checked_value(option, value, door_);
  unset(name);
  given_.emplace_back(option.name, std::move(checked));
}

InputError Options::unknown(std::string_view name) const {
  std::vector<std::string> known;
  for (const Option* option : rows()) {
    if (door_ != Door::terminal || !option->is_positional())
      known.push_back(spelling(option->name, door_));
  }
  if (const auto near = nearest_word(name, known))
    return InputError("unknown option {}; did you mean {}?", quote(name), *near);
  return InputError("unknown option {}; {}", quote(name),
                    door_ == Door::terminal ? "--help lists the options"
                                            : "the options are " + join(known, ", "));
}

void Options::set_all(std::string_view json) {
  for (const auto& [name, value] : Json::members_of(json)) set(name, value);
}

void Options::inherit(const Options& other) {
  for (const auto& [name, value] : other.given_) {
    if (takes(name)) set(name, value);
  }
}

void Options::unset(std::string_view name) {
  std::erase_if(given_, [plain = table_name(name)](const auto& one) { return one.first == plain; });
}

const std::string* Options::given(std::string_view name) const {
  for (const auto& [its_name, value] : given_) {
    if (its_name == name) return &value;
  }
  return nullptr;
}

std::optional<std::string> Options::text(std::string_view name) const {
  if (const std::string* value = given(name)) return *value;
  const Option* option = row(name);
  if (option == nullptr || option->usual.empty()) return std::nullopt;
  return std::string(option->usual);
}

std::optional<int> Options::integer(std::string_view name) const {
  const auto value = text(name);
  return value ? parse_integer(*value) : std::nullopt;
}

std::optional<double> Options::real(std::string_view name) const {
  const auto value = text(name);
  return value ? parse_real(*value) : std::nullopt;
}

std::optional<std::uint64_t> Options::size(std::string_view name) const {
  const auto value = text(name);
  return value ? parse_byte_size(*value) : std::nullopt;
}

std::optional<int> Options::place_among_choices(std::string_view name) const {
  const auto value = text(name);
  if (!value) return std::nullopt;
  const std::vector<std::string> choices = split(row(name)->type.placeholder, '|');
  return static_cast<int>(std::ranges::find(choices, *value) - choices.begin());
}

std::string Options::worded(std::string_view words) const {
  return with_settings(words, door_, false);
}

void check_option_of_any_command(std::string_view name, std::string_view value, Door door) {
  std::optional<InputError> first;
  for (const Option& option : option_table()) {
    if (option.name != table_name(name) || !option.passes(door)) continue;
    try {
      checked_value(option, value, door);
      return;
    } catch (const InputError& error) {
      if (!first) first = error;
    }
  }
  throw first.value_or(InputError("unknown option {}", quote(name)));
}

std::string message_of(const Error& error, Door door) {
  std::string text = error.what();
  for (const Remedy& remedy : error.remedies()) {
    if (is_at_hand(remedy, door)) text += "; " + with_settings(remedy.text, door, true);
  }
  return text;
}

std::string message_of(const std::string& fact, const Remedy& remedy, Door door) {
  return message_of(Error(remedy, "{}", fact), door);
}

}  // namespace plybase
