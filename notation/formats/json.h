// Where the values of JSON, or of Python's like of it, begin and end in a file.
#pragma once

#include <optional>
#include <string_view>

namespace plybase {

// An EndFinder that follows brackets and quotation marks.
class EndOfJson {
 public:
  // A member is a key with its value.
  explicit EndOfJson(bool is_member = false) : is_member_(is_member) {}
  std::optional<std::size_t> operator()(std::string_view text);

 private:
  bool is_member_;
  std::size_t at_ = 0;
  int depth_ = 0;
  char quote_ = 0;
};

// These two hold many entries, and may be longer than a line may: a list of objects, and an object
// whose keys are boards, as a Q-table is.
bool begins_json_list(std::string_view text);
bool begins_json_table(std::string_view text);

}  // namespace plybase
