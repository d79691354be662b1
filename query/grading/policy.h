// An agent given as a table of positions and moves.
#pragma once

#include <unordered_map>

#include "query/grading/agent.h"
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

  // Throws InputError that names the line. Rows of other games are passed over, and counted.
  Policy(const Rules& rules, RecordReader& records, const std::string& file_name);

  Decision decide(const State& state) override;
  const Coverage& coverage() const { return coverage_; }
  std::uint64_t rows_of_other_games() const { return rows_of_other_games_; }

 private:
  struct Entry {
    std::size_t line = 0;
    Decision decision;
    bool has_probabilities = false;
    // One for each choice.
    std::vector<std::optional<double>> values;
  };

  bool is_for_this_game(const std::string& name);
  void add(const Record& record);
  void complete(Entry& entry) const;

  const Rules& rules_;
  std::unordered_map<State, Entry, PositionHash> entries_;
  // The first position of each class in the file.
  std::unordered_map<Position, State, PositionHash> listed_by_class_;
  std::unordered_map<std::string, bool> known_names_;
  Coverage coverage_;
  std::uint64_t rows_of_other_games_ = 0;
};

}  // namespace plybase
