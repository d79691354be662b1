#include "analysis/policies/policy_file.h"

#include <set>

#include "analysis/policies/policy_rows.h"
#include "notation/rules_file.h"
#include "notation/transcript.h"

namespace plybase {
namespace {

class Policy final : public Agent {
 public:
  explicit Policy(const Game& rules) : rules_(rules) {}

  // The first position of a class stands for those of it that are not listed.
  void add(const State& state, Decision decision) {
    decision.origin = Decision::listed;
    if (rules_.status(state) == Status::playing) seats_.insert(state.to_move);
    listed_.emplace(state, std::move(decision));
    listed_by_class_.try_emplace(rules_.class_of(state), state);
  }

  // For a table whose boards are from the mover's view.
  void take_both_seats() { seats_ = {Side::first, Side::second}; }
  bool empty() const { return listed_.empty() || seats_.empty(); }
  bool plays(Side seat) const override { return seats_.contains(seat); }

  Decision decide(const Turn& turn) override {
    const State& state = turn.state;
    if (const auto listed = listed_.find(state); listed != listed_.end()) return listed->second;
    const auto twin = listed_by_class_.find(rules_.class_of(state));
    if (twin == listed_by_class_.end()) {
      const MoveList moves = rules_.moves(state);
      Decision uniform = Decision::uniform({moves.begin(), moves.end()});
      uniform.origin = Decision::missing;
      return uniform;
    }

    Decision decision = listed_.at(twin->second);
    decision.origin = Decision::symmetric;
    for (Choice& choice : decision.choices) {
      choice.move = rules_.same_move(twin->second, choice.move, state);
    }
    return decision;
  }

 private:
  const Game& rules_;
  std::set<Side> seats_;
  std::unordered_map<State, Decision, PositionHash> listed_;
  std::unordered_map<Position, State, PositionHash> listed_by_class_;
};

[[noreturn]] void refuse_without_move() {
  throw InputError(Remedy{"`columns ROLES` names them otherwise"},
                   "there is no move; a policy needs the columns board and move, or a Q-table's "
                   "state, action and q, named in a header");
}

class PolicyReader {
 public:
  PolicyReader(PolicyRows rows, ReadOptions options, const Notes& note)
      : rules_(rows.rules), rows_(std::move(rows)), options_(std::move(options)), note_(note) {}

  std::size_t line() const { return line_; }

  void read(RecordReader& records, Policy& policy) {
    while (std::optional<Record> record = records.next()) {
      line_ = record->line;
      if (admit(*record)) add(std::move(*record));
    }
    add_undecided();
    if (is_q_table_ == false && !has_any_move_) refuse_without_move();
    for (PolicyRows::Entry& entry : rows_.entries) {
      line_ = entry.line;
      (is_q_table_ == true ? settle_q_values : settle_moves)(rows_, entry);
      if (!entry.decision.choices.empty() || is_q_table_ == false)
        policy.add(entry.state, std::move(entry.decision));
    }
    if (has_row_for_either_side_) policy.take_both_seats();
  }

  // Empty if nothing was.
  std::string passed_over() const {
    std::vector<std::string> counts;
    const auto add_count = [&](std::uint64_t count, const char* noun, const char* more = "") {
      if (count != 0) counts.push_back(counted(count, noun) + more);
    };
    add_count(rows_.finished, "finished position");
    add_count(rows_.illegal_moves, "illegal move");
    add_count(rows_.impossible, "row", " whose position cannot arise");
    return counts.empty() ? "" : "passed over in the Q-table: " + join(counts, ", ");
  }

 private:
  bool is_for_this_game(const std::string& name) {
    if (name.empty() || name == rules_.name()) return true;
    // The name that another rules file gives its game cannot be looked up.
    if (!is_built_in(name) && !is_rules_text(name) && !is_rules_path(name)) return false;
    if (!known_names_.contains(name))
      known_names_[name] = load_game(name)->identity() == rules_.identity();
    return known_names_[name];
  }

  // False for a row of another game.
  bool admit(Record& record) {
    if (record.error) throw InputError(*record.error);
    if (!is_for_this_game(record[Record::game])) {
      note_("rows for other games than " + rules_.name() + " were passed over", {});
      return false;
    }
    if (record[Record::board].empty())
      throw InputError(
          "there is no board; a policy needs the columns board and move, named in a header");
    if (!record[Record::moves].empty() && !record.has_stated_columns) drop_moves(record);
    const bool has_q = !record.action_values.empty();
    has_any_move_ = has_any_move_ || !record[Record::move].empty();
    if (!has_q && record[Record::move].empty() && rows_.on_illegal != OnIllegal::count &&
        is_q_table_ != true)
      refuse_without_move();
    rows_.dialect.counts_actions |= has_q;
    options_.beginner.may_be_either_number = has_q;
    if (std::exchange(is_q_table_, has_q) == !has_q)
      throw InputError("this row has {} with a Q-value, unlike the first",
                       has_q ? "an action" : "no action");
    return true;
  }

  // They may be those that led to the board, or its legal moves. Only the user can say that they
  // are to be played from it.
  void drop_moves(Record& record) const {
    const Record whole = record;
    record.fields[Record::moves].clear();
    try {
      const State board = locate_in(rules_, record, options_, {}).state;
      const State after = locate_in(rules_, whole, options_, {}).state;
      if (rules_.stage(after) == rules_.stage(board) || rules_.status(after) != Status::playing)
        return;
      if (!record[Record::move].empty())
        parse_move(rules_, after, record[Record::move], options_.dialect);
    } catch (const InputError&) {
      return note_("a policy's column moves cannot be played from the board, so it was passed over",
                   {});
    }
    throw AmbiguousInput(
        Remedy{"`columns` with moves or - in its place says which, as does another name for it"},
        "the column moves may be played from the board, or only tell of it");
  }

  // A board with as many x as o cannot tell who began, so it waits for the boards that can.
  void add(Record record) {
    Located located;
    try {
      located = locate_in(rules_, record, options_, {});
    } catch (const ImpossiblePosition&) {
      if (is_q_table_ != true) throw;
      // It may be possible if the other mark began.
      if (!has_read_all_) return doubtful_.push_back(std::move(record));
      ++rows_.impossible;
      return;
    }
    if (located.first_is_assumed && !has_read_all_) return undecided_.push_back(std::move(record));
    if (located.first_mark && !has_read_all_) first_marks_.insert(*located.first_mark);
    for (const auto& [fact, advice] : located.notes) note_(fact, advice);
    has_row_for_either_side_ |= located.is_for_either_side;
    if (is_q_table_ == true) return add_q_row(rows_, record, located);
    add_move_row(rows_, record, located.state);
  }

  void add_undecided() {
    has_read_all_ = true;
    if (first_marks_.size() > 1 && !undecided_.empty()) {
      line_ = undecided_.front().line;
      throw AmbiguousInput(Remedy{"if the agent always has one mark, `to-move MARK` names it"},
                           "either mark begins in this file, so either may be to move on this "
                           "board; give its side to move as a mark");
    }
    if (first_marks_.size() == 1 && !undecided_.empty()) settle_on(*first_marks_.begin());
    for (std::vector<Record>* waiting : {&undecided_, &doubtful_}) {
      for (Record& record : std::exchange(*waiting, {})) {
        line_ = record.line;
        add(std::move(record));
      }
    }
  }

  // Such boards may also be those of an agent that has one mark, whoever begins. Among numbers that
  // is the usual case: the agent is 1.
  void settle_on(char32_t first_mark) {
    const bool is_number = first_mark == '2' || first_mark == mark::minus_one;
    if (!is_number) options_.beginner.usual_mark = first_mark;
    if (is_q_table_ != true || first_mark == '1') return;
    if (!is_number && first_mark != 'x') {
      line_ = undecided_.front().line;
      throw AmbiguousInput(Remedy{first_mark == 'o' ? "`first o` or `to-move x` says which"
                                                    : "`to-move MARK` names the agent's mark"},
                           "{0} began on every board that tells, so here {0} may be to move, or an "
                           "agent that always has the other mark",
                           quote_symbol(static_cast<char>(first_mark)));
    }
    note_(fmt::format("where the counts are equal, {} was taken to be to move",
                      is_number ? "1" : "x"),
          {"if the agent always has the other mark, `to-move MARK` names it"});
  }

  const Game& rules_;
  PolicyRows rows_;
  ReadOptions options_;
  const Notes& note_;
  std::size_t line_ = 0;
  // The first row tells.
  std::optional<bool> is_q_table_;
  bool has_any_move_ = false;
  bool has_read_all_ = false;
  bool has_row_for_either_side_ = false;
  std::vector<Record> undecided_;
  std::vector<Record> doubtful_;
  std::set<char32_t> first_marks_;
  std::unordered_map<std::string, bool> known_names_;
};

}  // namespace

std::unique_ptr<Agent> read_policy_file(const Game& rules, RecordReader& records,
                                        const std::string& file_name, const ReadOptions& options,
                                        OnIllegal on_illegal, std::optional<MissingQ> missing_q,
                                        const Notes& note) {
  auto policy = std::make_unique<Policy>(rules);
  PolicyReader reader({rules, options.dialect, on_illegal, missing_q}, options, note);
  try {
    reader.read(records, *policy);
  } catch (InputError& error) {
    if (dynamic_cast<const WrongDialect*>(&error) != nullptr && !options.dialect.is_stated)
      error.advise({"`dialect plybase` says that the file is not in it"});
    error.prefix(reader.line() == 0 ? file_name
                                    : fmt::format("{} line {}", file_name, reader.line()));
    throw;
  }
  const std::string passed_over = reader.passed_over();
  if (policy->empty()) {
    throw InputError("{} has no positions of {}{}{}", file_name, rules.name(),
                     passed_over.empty() ? "" : "; ", passed_over);
  }
  if (!passed_over.empty()) note(passed_over, {});
  return policy;
}

}  // namespace plybase
