#include "notation/stream/row_columns.h"

#include <nlohmann/json.hpp>

#include "base/json.h"
#include "base/text.h"
#include "notation/grammar/grammar.h"

namespace plybase {
namespace {

// It may have been printed by Python.
Json json_of(const TextTree& value) {
  if (!value.is_leaf()) {
    Json all = value.kind == TextTree::map ? Json::object() : Json::array();
    for (std::size_t i = 0; i < value.items.size(); ++i) {
      if (value.kind == TextTree::map) {
        all.set(value.keys[i].str(), json_of(value.items[i]));
      } else {
        all.push(json_of(value.items[i]));
      }
    }
    return all;
  }
  if (value.is_null() || value.is_nan()) return {};
  if (value.kind == TextTree::word && (value.text == "True" || value.text == "False"))
    return value.text == "True";
  const bool is_literal = value.kind == TextTree::word && nlohmann::json::accept(value.text);
  return is_literal ? Json::parsed(value.text) : Json(value.str());
}

bool gives_position(std::optional<Record::Column> role) {
  return role == Record::board || role == Record::state || role == Record::cells ||
         role == Record::to_move || role == Record::moves;
}

}  // namespace

std::string as_json(std::string_view text) {
  return std::string(trim(Json(text).line()));
}

std::vector<RowColumn> columns_of_object(std::string_view text) {
  const TextTree object = take_value(text);
  std::vector<RowColumn> columns;
  for (std::size_t i = 0; i < object.keys.size(); ++i) {
    const std::string name = object.keys[i].str();
    columns.push_back({name, std::string(trim(json_of(object.items[i]).line())),
                       gives_position(column_named(name))});
  }
  return columns;
}

std::vector<RowColumn> columns_of_row(const TableLayout& table, const std::string& text) {
  const std::vector<std::string> cells = cells_of(text, table.separator).value();
  std::vector<RowColumn> columns;
  for (std::size_t i = 0; i < table.names.size(); ++i) {
    if (table.names[i].empty()) continue;
    columns.push_back({table.names[i], as_json(i < cells.size() ? cells[i] : ""),
                       gives_position(table.roles[i])});
  }
  return columns;
}

}  // namespace plybase
