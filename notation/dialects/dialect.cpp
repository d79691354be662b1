#include "notation/dialects/dialect.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <utility>

#include "notation/dialects/recoding.h"

namespace plybase {

std::span<const Dialect> other_dialects() {
  static const std::array all = {
      openspiel_dialect(),  egocentric_openspiel_dialect(), kaggle_dialect(),      pgx_dialect(),
      pettingzoo_dialect(), alpha_zero_dialect(),           othello_gpt_dialect(), uci_dialect()};
  return all;
}

Dialect dialect_named(std::string_view name, const Dialect& replaced) {
  const std::string plain = replace_all(fold(trim(name)), "_", "-");
  const auto other = std::ranges::find(other_dialects(), plain, &Dialect::name);
  Dialect named = other == other_dialects().end() ? Dialect() : *other;
  named.is_stated = true;
  named.count_from = replaced.count_from;
  if (named.name == plain) return named;
  std::vector<std::string> names;
  for (const Dialect& dialect : other_dialects()) names.emplace_back(dialect.name);
  throw InputError("unknown dialect {}; the dialects are {} and {}", quote(name), join(names, ", "),
                   named.name);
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

int action_in(const Dialect& dialect, const Rules& rules, Move move) {
  const int action = rules.action_of(move);
  return dialect.renumber != nullptr ? dialect.renumber(rules, action) : action;
}

}  // namespace plybase
