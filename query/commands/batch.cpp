#include "lookup/stored_answers.h"
#include "notation/stream/record_reader.h"
#include "query/commands/bad_entries.h"
#include "query/commands/command.h"
#include "query/commands/input_file.h"
#include "query/report/answer_report.h"
#include "terminal/console.h"

namespace plybase {
namespace {

// Answers records in their order. Those of a packed game wait for each other, until flush().
class Answerer {
 public:
  Answerer(Context& context, std::string usual_game, std::string file)
      : context_(context),
        scope_(context.scope()),
        usual_game_(std::move(usual_game)),
        bad_(std::move(file)) {}

  const BadEntries& bad() const { return bad_; }

  void add(const Record& record) {
    try {
      const Located located = context_.locate(record, usual_game_);
      if (located.game != game_) flush();
      game_ = located.game;
      if (!may_wait()) {
        flush();
        return write(answer(context_.oracle(game_), located.state, scope_), record.line);
      }
      states_.push_back(located.state);
      lines_.push_back(record.line);
    } catch (const InputError& error) {
      flush();
      write(bad_.add(record.line, error), record.line);
    }
  }

  void flush() {
    if (states_.empty()) return;
    const std::vector<State> states = std::exchange(states_, {});
    const std::vector<std::size_t> lines = std::exchange(lines_, {});
    Oracle& oracle = context_.oracle(game_);
    std::vector<std::optional<Answer>> answers(states.size());
    try {
      answers = answer_stored(oracle, states, scope_);
    } catch (const Error&) {
      // One by one, the fault shows at its own line.
    }
    for (std::size_t index = 0; index < states.size(); ++index) {
      try {
        write(answers[index] ? *answers[index] : answer(oracle, states[index], scope_),
              lines[index]);
      } catch (const InputError& error) {
        write(bad_.add(lines[index], error), lines[index]);
      }
    }
    claim_.resize(0);
  }

 private:
  static constexpr std::size_t most_waiting = 1 << 16;
  static constexpr std::size_t bytes_per_record = 3000;

  bool may_wait() {
    const Oracle& oracle = context_.oracle(game_);
    return oracle.has_table() && oracle.store()->game().layout == Layout::packed &&
           scope_.detail != Detail::none && scope_.playouts.count == 0 &&
           states_.size() < most_waiting &&
           claim_.try_resize((states_.size() + 1) * bytes_per_record);
  }
  void write(const Answer& found, std::size_t line) {
    write(answer_json(*game_, found, context_.dialect()), line);
  }
  static void write(Json json, std::size_t line) {
    print(json.set("input_line", std::uint64_t{line}).line());
  }

  Context& context_;
  AnswerScope scope_;
  std::string usual_game_;
  BadEntries bad_;
  SharedRules game_;
  std::vector<State> states_;
  std::vector<std::size_t> lines_;
  MemoryClaim claim_{MemoryUse::table};
};

int run_batch(const Arguments& arguments, Context& context) {
  const std::vector<std::string>& names = arguments.positional();
  if (names.size() > 1) {
    throw InputError("batch reads one file, but {} is a second", quote(names[1]));
  }
  context.read_first_mark();
  // What would fail on every line fails once, before any input is read.
  context.scope();
  const std::string game = arguments.text("game").value_or("");
  if (game.empty()) {
    context.database();
  } else {
    context.oracle(context.game());
  }

  context.reader().release();
  const InputFile input(names.empty() ? "-" : names.front());
  RecordReader records = context.records(input);
  context.reader().release();
  Answerer answerer(context, game, input.label());
  const auto next_record = [&] {
    try {
      return records.next();
    } catch (const Error&) {
      answerer.flush();
      throw;
    }
  };
  const bool is_regular = input.is_regular();
  while (const std::optional<Record> record = next_record()) {
    answerer.add(*record);
    if (answerer.bad().stops_run()) break;
    const bool will_wait = !records.has_record_ready();
    if (will_wait && !is_regular) answerer.flush();
    // Other programs may write to the file whenever we wait, and now and then in a long run.
    if (will_wait || record->line % 1024 == 0) context.reader().release();
    if (will_wait) flush_output();
  }
  answerer.flush();
  flush_output();
  answerer.bad().throw_if_any();
  return 0;
}

}  // namespace

Command batch_command() {
  return {"batch",
          "many positions: a line in, a JSON object out",
          {"plybase batch [FILE] [OPTION...]",
           "Answers each position of a file or of standard input with one line of JSON, at once, "
           "so that\n"
           "another program can keep it open. The input is plain lines, JSON Lines, or CSV or TSV "
           "with the\n"
           "columns board and perhaps to_move, game and moves; or a JSON list, GGF, PGN or "
           "WTHOR.\nA bad "
           "line gets an object with "
           "\"error\"; "
           "the run goes on, and exits 2 at the end.",
           {game_option,
            dialect_option,
            columns_option,
            to_move_option,
            first_option,
            values_option,
            no_moves_option,
            playouts_option,
            seed_option,
            time_option,
            threads_option,
            memory_option,
            {"json", "", "accepted; the output is always JSON"},
            db_option},
           {"echo 010200000 | plybase batch", "plybase batch positions.csv > answers.jsonl"}},
          run_batch};
}

}  // namespace plybase
