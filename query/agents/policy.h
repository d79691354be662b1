// An agent given as a table of positions and moves.
#pragma once

#include <unordered_map>

#include "analysis/grading/agent.h"
#include "notation/board/position_parser.h"
#include "notation/stream/record_reader.h"

namespace plybase {

class Policy final : public Agent {
 public:
  // Throws InputError that names the line. `note` is not used after this returns.
  Policy(const Rules& rules, RecordReader& records, const std::string& file_name, Dialect dialect,
         Notes note);

  Decision decide(const State& state) override;

 private:
  struct Entry {
    std::size_t line = 0;
    Decision decision;
    bool has_probabilities = false;
    // One for each choice.
    std::vector<std::optional<double>> values;
  };

  bool is_for_this_game(const std::string& name);
  ParsedState parse(const Record& record, std::optional<char32_t> usual_first) const;
  bool admit(const Record& record);
  void add(const Record& record, const ParsedState& parsed);
  void complete(Entry& entry);

  const Rules& rules_;
  Dialect dialect_;
  Notes note_;
  std::unordered_map<State, Entry, PositionHash> entries_;
  // The first position of each class in the file.
  std::unordered_map<Position, State, PositionHash> listed_by_class_;
  std::unordered_map<std::string, bool> known_names_;
};

}  // namespace plybase
