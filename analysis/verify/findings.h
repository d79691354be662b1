// The faults that a check of a file has found.
#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "games/rules.h"

namespace plybase {

struct Finding {
  // Each is empty, or 0, if the fault is not tied to one.
  std::string game;
  std::string board;
  int to_move = 0;
  std::string problem;
};

// Keeps the first few and counts the rest. Safe on any thread.
class Findings {
 public:
  void add(Finding finding);
  void add(const Rules& rules, std::optional<State> state, std::string problem);
  void add_all(const Findings& other);

  std::uint64_t total() const { return total_; }
  const std::vector<Finding>& first() const { return first_; }

 private:
  std::mutex lock_;
  std::vector<Finding> first_;
  std::uint64_t total_ = 0;
};

}  // namespace plybase
