// The two kinds of policy file: moves with their chances, and Q-tables.
#pragma once

#include <deque>
#include <map>
#include <unordered_map>

#include "analysis/policies/policy_file.h"

namespace plybase {

// What a file's rows have said so far.
struct PolicyRows {
  using QValues = std::map<Move, double>;
  struct Entry {
    // Of its first row.
    std::size_t line = 0;
    State state;
    Decision decision;
    std::optional<bool> has_probabilities;
    Tags possible_weights;
    double weighted_values = 0;
    double weights = 0;
    std::map<char32_t, QValues> q_by_first_mark;
  };

  const Game& rules;
  Dialect dialect;
  OnIllegal on_illegal;
  std::optional<MissingQ> missing_q;
  std::deque<Entry> entries;
  std::unordered_map<State, Entry*, PositionHash> by_state;
  std::optional<bool> has_weights;
  // What a Q-table has that cannot be graded.
  std::uint64_t finished = 0;
  std::uint64_t impossible = 0;
  std::uint64_t illegal_moves = 0;

  Entry& entry_for(const State& state, std::size_t line) {
    Entry*& entry = by_state[state];
    if (entry == nullptr) entry = &entries.emplace_back(Entry{line, state});
    return *entry;
  }
};

// All throw InputError. After the last row, the `settle` functions complete an entry's decision.
void add_move_row(PolicyRows& rows, const Record& record, const State& state);
void settle_moves(const PolicyRows& rows, PolicyRows::Entry& entry);
void add_q_row(PolicyRows& rows, const Record& record, const Located& located);
void settle_q_values(const PolicyRows& rows, PolicyRows::Entry& entry);

}  // namespace plybase
