// The option `items` of a grade: a line of JSON for each graded position.
#pragma once

#include "analysis/grading/grade.h"
#include "commands/files/output_file.h"
#include "commands/request.h"
#include "notation/stream/row_columns.h"

namespace plybase {

// The file takes its place on commit(), and leaves no trace otherwise.
class ItemFile {
 public:
  // Throws InputError if it would take the place of a file that the grade reads.
  ItemFile(const Request& request, const Game& rules);

  // For each given position, in the order of GivenPosition::index.
  void keep_input(const std::vector<RowColumn>& columns);
  void write(const GradedPosition& item);
  void commit();

 private:
  const Game& rules_;
  std::unique_ptr<PendingFile> file_;
  std::string waiting_;
  // All rows are read before the first is graded, so that a bad one costs no wait. Their columns
  // stay on the disk until then.
  File inputs_;
  std::vector<std::uint64_t> input_ends_ = {0};
};

}  // namespace plybase
