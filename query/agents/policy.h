// An agent given as a table of positions and moves.
#pragma once

#include <set>
#include <unordered_map>

#include "games/notation/position_parser.h"
#include "analysis/grading/agent.h"
#include "query/input/record_reader.h"

namespace plybase {

class Policy final : public Agent {
 public:
  // How the positions that were asked about got their answer.
  struct Coverage {
    std::uint64_t listed = 0;
    std::uint64_t symmetric = 0;
    std::uint64_t missing = 0;
  };

  // Throws InputError that names the line.
  Policy(const Rules& rules, RecordReader& records, const std::string& file_name);

  Decision decide(const State& state) override;
  const Coverage& coverage() const { return coverage_; }
  // What was assumed or passed over, for the user to see.
  const std::set<std::string>& notes() const { return notes_; }

 private:
  struct Entry {
    std::size_t line = 0;
    Decision decision;
    bool has_probabilities = false;
    // One for each choice.
    std::vector<std::optional<double>> values;
  };

  bool is_for_this_game(const std::string& name);
  bool admit(const Record& record);
  void add(const Record& record, const ParsedState& parsed);
  void complete(Entry& entry);

  const Rules& rules_;
  std::unordered_map<State, Entry, PositionHash> entries_;
  // The first position of each class in the file.
  std::unordered_map<Position, State, PositionHash> listed_by_class_;
  std::unordered_map<std::string, bool> known_names_;
  Coverage coverage_;
  std::set<std::string> notes_;
};

}  // namespace plybase
