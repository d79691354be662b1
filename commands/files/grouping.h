// The option `group-by` of a grade: given positions by the values of one of their columns.
#pragma once

#include <map>

#include "analysis/grading/grade.h"
#include "notation/stream/row_columns.h"

namespace plybase {

class Grouping {
 public:
  explicit Grouping(std::string column) : column_(std::move(column)) {}

  // A row that lacks the column, or leaves it empty, is in the group of null.
  std::uint32_t group_of(const std::vector<RowColumn>& row);
  // Throws InputError, which lists the columns that there are, unless a row has had it.
  void require_column(const std::string& label) const;
  // Numbers come first in their own order, then texts, and null last.
  std::vector<GroupName> names_in(const Grade& grade) const;

 private:
  std::string column_;
  // By their value as JSON.
  std::map<std::string, std::uint32_t> groups_;
  bool was_found_ = false;
  std::vector<std::string> other_columns_;
};

}  // namespace plybase
