#include "notation/dialects/dialect.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <utility>

#include "notation/dialects/recoding.h"
#include "notation/names.h"

namespace plybase {

std::span<const Dialect> other_dialects() {
  static const std::array all = {openspiel_dialect(),  kaggle_dialect(),     pgx_dialect(),
                                 pettingzoo_dialect(), alpha_zero_dialect(), othello_gpt_dialect(),
                                 uci_dialect()};
  return all;
}

Dialect dialect_named(std::string_view name) {
  const std::string plain = replace_all(fold(trim(name)), "_", "-");
  if (plain == Dialect().name) return {};
  std::vector<std::string> names;
  for (const Dialect& dialect : other_dialects()) {
    if (dialect.name == plain) return dialect;
    names.emplace_back(dialect.name);
  }
  throw InputError("unknown dialect {}; the dialects are {}", quote(name), join(names, ", "));
}

void read_dialects_keys(const Dialect& dialect, const nlohmann::json& object, Record& record) {
  if (dialect.read_keys != nullptr) dialect.read_keys(object, record);
  if (dialect.is_own() || record.has_position()) return;
  for (const auto& [key, column] : {std::pair("observation", Record::board),
                                    {"history", Record::moves},
                                    {"actions", Record::moves}}) {
    if (object.contains(key) && object[key].is_array()) {
      record.fields[column] = object[key].dump();
      return;
    }
  }
}

std::string with_move_names(const Dialect& dialect, const Rules& rules, std::string_view text) {
  if (dialect.read_move_words != nullptr) {
    if (auto transcript = dialect.read_move_words(rules, text)) return std::move(*transcript);
  }
  if (!dialect.counts_actions) return std::string(text);
  std::vector<std::string> words = words_of(fold(text), list_punctuation);
  const auto is_number = [](const std::string& word) {
    return word.find_first_not_of("0123456789") == std::string::npos;
  };
  if (!std::ranges::all_of(words, is_number)) return std::string(text);
  if (words.size() == 1 && rules.actions() <= 10) {
    const std::string run = std::exchange(words, {})[0];
    for (const char digit : run) words.push_back({digit});
  }
  for (std::string& word : words) {
    const int action = parse_integer(word).value_or(INT32_MAX);
    if (action >= rules.actions())
      throw InputError("{} is not an action of {}, which has 0 to {}", quote(word), rules.name(),
                       rules.actions() - 1);
    const Move move = action == rules.geometry().cells() ? pass_move
                      : dialect.renumber != nullptr      ? dialect.renumber(rules, action)
                                                         : action;
    word = move_name(rules.geometry(), move);
    if (rules.pieces_fall()) word.resize(1);
  }
  return join(words, " ");
}

int action_in(const Dialect& dialect, const Rules& rules, Move move) {
  const int action = rules.action_of(move);
  return dialect.renumber != nullptr ? dialect.renumber(rules, action) : action;
}

}  // namespace plybase
