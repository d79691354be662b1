#include "commands/files/grouping.h"

#include <algorithm>
#include <tuple>

#include "base/text.h"

namespace plybase {

std::uint32_t Grouping::group_of(const std::vector<RowColumn>& row) {
  constexpr std::size_t most_listed = 40;
  auto found = std::ranges::find(row, column_, &RowColumn::name);
  if (found == row.end()) {
    found = std::ranges::find(row, fold(trim(column_)),
                              [](const RowColumn& one) { return fold(printable(trim(one.name))); });
  }
  was_found_ = was_found_ || found != row.end();
  for (auto one = row.begin(); !was_found_ && one != row.end(); ++one) {
    if (other_columns_.size() < most_listed &&
        std::ranges::count(other_columns_, quote(one->name)) == 0)
      other_columns_.push_back(quote(one->name));
  }
  std::string value = found == row.end() || found->json == R"("")" ? "null" : found->json;
  // A data frame writes whole numbers so, where a row lacks one.
  const std::size_t quotes = value.starts_with('"') ? 1 : 0;
  if (const std::string_view bare =
          std::string_view(value).substr(quotes, value.size() - 2 * quotes);
      bare.ends_with(".0") && parse_integer(bare.substr(0, bare.size() - 2)))
    value.erase(value.size() - quotes - 2, 2);
  return groups_.try_emplace(value, groups_.size()).first->second;
}

void Grouping::require_column(const std::string& label) const {
  if (was_found_) return;
  throw InputError(
      "{} has no column {} to group by; {}", label, quote(column_),
      other_columns_.empty() ? "it has no named columns" : "it has " + join(other_columns_, ", "));
}

std::vector<GroupName> Grouping::names_in(const Grade& grade) const {
  std::vector<GroupName> names;
  for (const auto& [json, group] : groups_) {
    if (!grade.groups.contains(group)) continue;
    const std::string text = Json::object().set("value", Json::parsed(json)).text_at("value");
    names.push_back({group, json, json == "null" ? "(none)" : printable(text)});
  }
  std::ranges::sort(names, {}, [](const GroupName& name) {
    const std::optional<double> number = parse_decimal(name.text);
    return std::tuple(name.json == "null", !number, number, std::string_view(name.text),
                      name.group);
  });
  return names;
}

}  // namespace plybase
