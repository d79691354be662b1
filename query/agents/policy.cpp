#include "query/agents/policy.h"

#include <algorithm>
#include <set>

#include "base/errors.h"
#include "games/catalog.h"

namespace plybase {

Policy::Policy(const Rules& rules, RecordReader& records, const std::string& file_name,
               Dialect dialect, Notes note)
    : rules_(rules), dialect_(dialect), note_(std::move(note)) {
  std::size_t line = 0;
  try {
    // A board with as many x as o cannot tell who began, so it waits for the boards that can.
    std::vector<Record> undecided;
    std::set<char32_t> first_marks;
    while (const std::optional<Record> record = records.next()) {
      line = record->line;
      if (!admit(*record)) continue;
      const ParsedState parsed = parse(*record, std::nullopt);
      if (parsed.first_is_assumed) {
        undecided.push_back(*record);
        continue;
      }
      if (parsed.first_mark) first_marks.insert(*parsed.first_mark);
      add(*record, parsed);
    }
    const auto usual_first =
        first_marks.empty() ? std::nullopt : std::optional(*first_marks.begin());
    for (const Record& record : undecided) {
      line = record.line;
      if (first_marks.size() > 1) {
        throw InputError(
            "either mark begins in this file, so give this board's side to move as a mark");
      }
      add(record, parse(record, usual_first));
    }
    std::vector<Entry*> in_order;
    for (auto& [state, entry] : entries_) in_order.push_back(&entry);
    std::ranges::sort(in_order, {}, &Entry::line);
    for (Entry* entry : in_order) {
      line = entry->line;
      complete(*entry);
    }
  } catch (InputError& error) {
    error.prefix(fmt::format("{} line {}", file_name, line));
    throw;
  }
  if (entries_.empty()) throw InputError("{} has no positions of {}", file_name, rules.name());
}

bool Policy::is_for_this_game(const std::string& name) {
  if (name.empty()) return true;
  if (!known_names_.contains(name)) known_names_[name] = make_game(name)->name() == rules_.name();
  return known_names_[name];
}

ParsedState Policy::parse(const Record& record, std::optional<char32_t> usual_first) const {
  return read_with_side(record, note_, [&](const std::string& side) {
    return parse_state(rules_, record[Record::board], side, usual_first, dialect_);
  });
}

// False for a row of another game.
bool Policy::admit(const Record& record) {
  if (record.error) throw InputError(*record.error);
  if (!is_for_this_game(record[Record::game])) {
    note_("rows for other games than " + rules_.name() + " were passed over", {});
    return false;
  }
  if (record[Record::board].empty() || record[Record::move].empty()) {
    throw InputError("there is no {}; a policy needs the columns board and move, named in a header",
                     record[Record::board].empty() ? "board" : "move");
  }
  if (!record[Record::moves].empty())
    note_("a policy's column moves is ignored: the board is the position", {});
  return true;
}

void Policy::add(const Record& record, const ParsedState& parsed) {
  if (!parsed.note.empty()) note_(parsed.note, {});
  const State& state = parsed.state;
  const bool has_probability = !record[Record::probability].empty();
  const bool has_value = !record[Record::value].empty();
  const std::optional<Choice> choice =
      parse_choice(rules_, state, with_move_names(dialect_, rules_, record[Record::move]),
                   has_probability ? parse_probability(record[Record::probability]) : 1);
  if (has_probability && rules_.placements(state.position) == 0) return;

  Entry& entry =
      entries_.try_emplace(state, Entry{record.line, {}, has_probability, {}}).first->second;
  listed_by_class_.try_emplace(rules_.class_of(state.position), state);
  if (entry.has_probabilities != has_probability) {
    throw InputError("this row and line {} are for one position, but only one has a probability",
                     entry.line);
  }
  if (!choice) return;
  // A log of games repeats its rows; without probabilities that says nothing new.
  if (!has_probability && entry.decision.probability_of(choice->move) > 0) return;
  if (entry.decision.choices.size() > max_cells) {
    throw InputError("the position has more rows than moves");
  }
  entry.decision.choices.push_back(*choice);
  entry.values.push_back(has_value ? std::optional(parse_agent_value(record[Record::value]))
                                   : std::nullopt);
}

// Rows may repeat the position's value or give each move's; the weighted mean serves both.
void Policy::complete(Entry& entry) {
  std::vector<Choice>& choices = entry.decision.choices;
  if (!entry.has_probabilities) {
    if (choices.size() > 1) {
      note_("with no column named probability, a position's moves count as equally likely", {});
    }
    for (Choice& choice : choices) choice.probability = 1.0 / static_cast<double>(choices.size());
  }
  entry.decision.origin = Decision::listed;
  entry.decision.normalise(rules_.geometry());
  double sum = 0;
  double weight = 0;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (!entry.values[i]) continue;
    // A value that stands only on a move that is never played still counts.
    const double share = choices[i].probability + 1e-18;
    sum += share * *entry.values[i];
    weight += share;
  }
  if (weight > 0) entry.decision.value = sum / weight;
}

Decision Policy::decide(const State& state) {
  if (const auto listed = entries_.find(state); listed != entries_.end()) {
    return listed->second.decision;
  }
  const Canonical wanted = rules_.geometry().canonical(state.position);
  const auto twin = listed_by_class_.find(wanted.position);
  if (twin == listed_by_class_.end()) {
    const MoveList moves = rules_.moves(state.position);
    Decision uniform = Decision::uniform({moves.begin(), moves.end()});
    uniform.origin = Decision::missing;
    return uniform;
  }
  const Symmetry& twin_to_class = *rules_.geometry().canonical(twin->second.position).symmetry;
  Decision decision = entries_.at(twin->second).decision;
  decision.origin = Decision::symmetric;
  for (Choice& choice : decision.choices) {
    choice.move = wanted.symmetry->preimage(twin_to_class.image(choice.move));
  }
  return decision;
}

}  // namespace plybase
