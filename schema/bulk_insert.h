// Inserts rows many to a statement, which takes SQLite half the time of one at a time.
#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include "schema/sql.h"

namespace plybase {

class BulkInsert {
 public:
  // Exactly `rows` rows must follow.
  BulkInsert(Connection connection, std::string table, std::size_t rows)
      : connection_(std::move(connection)), table_(std::move(table)), rows_left_(rows) {}

  template <class... Fields>
  void add(const Fields&... fields) {
    constexpr std::size_t most_rows = 64;
    if (bound_ == 0 && size_ != std::min(rows_left_, most_rows)) {
      prepare(std::min(rows_left_, most_rows), sizeof...(fields));
    }
    statement_->bind_from(static_cast<int>(bound_ * sizeof...(fields)) + 1, fields...);
    --rows_left_;
    if (++bound_ < size_) return;
    statement_->step();
    statement_->with();
    bound_ = 0;
  }

 private:
  void prepare(std::size_t rows, std::size_t columns) {
    std::string row = "(?";
    while (--columns > 0) row += ",?";
    // OR FAIL spares SQLite from keeping a journal of each statement.
    std::string text = "INSERT OR FAIL INTO " + table_ + " VALUES " + row + ")";
    for (size_ = 1; size_ < rows; ++size_) text += "," + row + ")";
    statement_.emplace(connection_, text);
  }

  Connection connection_;
  std::string table_;
  std::size_t rows_left_;
  std::optional<Statement> statement_;
  // Rows that the statement takes, and that it has been given.
  std::size_t size_ = 0;
  std::size_t bound_ = 0;
};

}  // namespace plybase
