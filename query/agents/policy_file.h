// Reads a policy or a Q-table. docs/grading.md has the forms.
#pragma once

#include "notation/locate.h"
#include "notation/stream/record_reader.h"
#include "query/agents/policy.h"

namespace plybase {

// Throws InputError that names the line.
std::unique_ptr<Policy> read_policy_file(const Rules& rules, RecordReader& records,
                                         const std::string& file_name, const ReadOptions& options,
                                         OnIllegal on_illegal, const Notes& note);

}  // namespace plybase
