// The positions of a book that have been searched, as records that each carry their own hash. So
// the file needs no sync: a record that a crash has cut or spoilt is passed over.
#pragma once

#include <functional>

#include "base/files.h"
#include "games/rules.h"
#include "games/values.h"

namespace plybase {

class SolvedLog {
 public:
  SolvedLog(const Path& path, const Rules& rules);

  void read(const std::function<void(Position, const Values&)>& take) const;
  void append(Position position, const Values& values);

 private:
  File file_;
  std::uint64_t seed_;
  std::uint64_t end_;
};

}  // namespace plybase
