// Writing many rows.
#pragma once

#include <fmt/format.h>

#include "base/progress.h"
#include "schema/sql.h"

namespace plybase {

// Inserts a game's rows into one table, in the order of its key: many to a statement, which takes
// SQLite half the time of one at a time, and committed as it goes, so that a later run can go on.
class BulkInsert {
 public:
  // Exactly `rows` rows must follow, inside a transaction. Those that the table has are passed
  // over.
  BulkInsert(Connection connection, std::int64_t game_id, std::string_view game, std::string table,
             std::size_t rows, Progress& progress)
      : connection_(std::move(connection)),
        table_(std::move(table)),
        report_{fmt::format("{}: writing {}", game, table_), 0, rows, "rows"},
        progress_(progress),
        present_(connection_.integer(
            fmt::format("SELECT count(*) FROM {} WHERE game_id = {}", table_, game_id))) {}

  template <class... Fields>
  void add(const Fields&... fields) {
    constexpr std::size_t most_rows = 64;
    constexpr std::size_t rows_per_commit = most_rows << 12;
    const std::size_t rows_left = report_.total - report_.done;
    if (++report_.done <= present_) return;
    if (bound_ == 0 && size_ != std::min(rows_left, most_rows)) {
      prepare(std::min(rows_left, most_rows), sizeof...(fields));
    }
    statement_->bind_from(static_cast<int>(bound_ * sizeof...(fields)) + 1, fields...);
    if (++bound_ < size_) return;
    statement_->step();
    statement_->with();
    bound_ = 0;
    if (report_.done % rows_per_commit != 0) return;
    connection_.execute("COMMIT; BEGIN");
    progress_.update(report_);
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
  Progress::Report report_;
  Progress& progress_;
  std::uint64_t present_;
  std::optional<Statement> statement_;
  // Rows that the statement takes, and that it has been given.
  std::size_t size_ = 0;
  std::size_t bound_ = 0;
};

}  // namespace plybase
