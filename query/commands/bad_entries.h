// A command that reads a file answers each bad entry and goes on. It fails at the end.
#pragma once

#include "base/json.h"
#include "base/text.h"
#include "terminal/console.h"

namespace plybase {

class BadEntries {
 public:
  explicit BadEntries(std::string file) : file_(std::move(file)) {}

  // Returns the answer.
  Json add(std::size_t line, const InputError& error) {
    if (count_++ == 0) first_ = fmt::format("line {}: {}", line, message_of(error));
    return Json::object().set("error", message_of(error));
  }

  void throw_if_any() const {
    if (count_ == 0) return;
    throw InputError(
        "{} {}{}", file_, first_,
        count_ > 1 ? fmt::format(" (and {})", counted(count_ - 1, "more bad line")) : "");
  }

 private:
  std::string file_;
  std::uint64_t count_ = 0;
  std::string first_;
};

}  // namespace plybase
