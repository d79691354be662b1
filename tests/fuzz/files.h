// What the targets that read whole files share.
#pragma once

#include <cmath>

#include "analysis/policies/policy_file.h"
#include "support.h"

namespace plybase {

inline void ignore_note(const std::string& /*fact*/, const Remedy& /*remedy*/) {}

// The file is refused entry by entry, or gives possible positions.
inline void check_records(std::string bytes, const ReadOptions& options,
                          ColumnRoles roles = {}) try {
  RecordReader records(LineReader::of_text(std::move(bytes), "input"), options.dialect,
                       std::move(roles), ignore_note);
  while (const std::optional<Record> record = records.next()) {
    try {
      const Located located = locate(*record, options, {}, {});
      expect((located.state.position.mover & located.state.position.opponent) == 0);
      expect(!located.rules().why_impossible(located.start));
    } catch (const InputError&) {
      continue;
    }
  }
} catch (const InputError&) {
  return;
}

// The file is refused, or is a policy that plays legal moves with probabilities that add up to 1.
inline void check_policy(const Rules& rules, std::string bytes) try {
  RecordReader records(LineReader::of_text(std::move(bytes), "input"), {}, {}, ignore_note);
  const Decision decision =
      read_policy_file(rules, records, "input", {}, OnIllegal::error, MissingQ::never, ignore_note)
          ->decide({rules.start_state()});
  double total = 0;
  for (const Choice& choice : decision.choices) {
    expect(rules.moves(rules.start()).contains(choice.move));
    total += choice.probability;
  }
  expect(std::abs(total - 1) < 1e-9);
} catch (const InputError&) {
  return;
}

}  // namespace plybase
