// Reads a policy or a Q-table. docs/grading.md has the forms.
#pragma once

#include "analysis/grading/agent.h"
#include "notation/locate.h"
#include "notation/stream/record_reader.h"

namespace plybase {

// What the agent of a Q-table makes of a legal move that has no value.
enum class MissingQ { zero, never };

// Throws InputError that names the line.
std::unique_ptr<Agent> read_policy_file(const Game& rules, RecordReader& records,
                                        const std::string& file_name, const ReadOptions& options,
                                        OnIllegal on_illegal, std::optional<MissingQ> missing_q,
                                        const Notes& note);

}  // namespace plybase
