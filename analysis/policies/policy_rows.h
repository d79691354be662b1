// The two kinds of policy file: moves with their chances, and Q-tables.
#pragma once

#include <memory>

#include "analysis/policies/policy_file.h"

namespace plybase {

// Both functions throw InputError.
class PolicyRows {
 public:
  PolicyRows() = default;
  PolicyRows(const PolicyRows&) = delete;
  PolicyRows& operator=(const PolicyRows&) = delete;
  virtual ~PolicyRows() = default;

  virtual void add(const Record& record, const Located& located) = 0;
  // After the last row. It keeps `line` at the line that an error would be about.
  virtual void fill(Policy& policy, std::size_t& line) = 0;
};

// What a Q-table has that cannot be graded.
struct PassedOver {
  std::uint64_t finished = 0;
  std::uint64_t impossible = 0;
  std::uint64_t illegal_moves = 0;
};

// They refer to all their arguments.
std::unique_ptr<PolicyRows> make_move_rows(const Rules& rules, const Dialect& dialect,
                                           OnIllegal on_illegal);
std::unique_ptr<PolicyRows> make_q_rows(const Rules& rules, const Dialect& dialect,
                                        std::optional<MissingQ> missing_q, PassedOver& passed_over);

}  // namespace plybase
