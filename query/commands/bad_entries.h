// A command that reads a file answers each bad entry and goes on. It fails at the end,
// or at once if the entry casts doubt on the others.
#pragma once

#include "base/json.h"
#include "base/text.h"
#include "notation/locate.h"
#include "terminal/console.h"

namespace plybase {

class BadEntries {
 public:
  explicit BadEntries(std::string file) : file_(std::move(file)) {}

  // Returns the answer.
  Json add(std::size_t line, const InputError& error) {
    stops_run_ = dynamic_cast<const WrongDialect*>(&error) != nullptr;
    if (count_++ == 0 || stops_run_) first_ = fmt::format("line {}: {}", line, message_of(error));
    return Json::object().set("error", message_of(error));
  }

  bool stops_run() const { return stops_run_; }

  void throw_if_any() const {
    if (count_ == 0) return;
    if (stops_run_)
      throw InputError("{} {}; the run stops, since other lines may be misread without it", file_,
                       first_);
    throw InputError(
        "{} {}{}", file_, first_,
        count_ > 1 ? fmt::format(" (and {})", counted(count_ - 1, "more bad line")) : "");
  }

 private:
  std::string file_;
  std::uint64_t count_ = 0;
  std::string first_;
  bool stops_run_ = false;
};

}  // namespace plybase
