#include "notation/stream/record_reader.h"
#include "query/commands/bad_entries.h"
#include "query/commands/command.h"
#include "query/commands/input_file.h"
#include "query/report/answer_report.h"
#include "terminal/console.h"

namespace plybase {
namespace {

Json answer_record(const Record& record, const std::string& usual_game, AnswerScope scope,
                   Context& context) {
  const RequestClock::Running timed;
  const Located located = context.locate(record, usual_game);
  return answer_json(*located.game, answer(context.oracle(located.game), located.state, scope),
                     context.dialect());
}

int run_batch(const Arguments& arguments, Context& context) {
  const std::vector<std::string>& names = arguments.positional();
  if (names.size() > 1) {
    throw InputError("batch reads one file, but {} is a second", quote(names[1]));
  }
  context.read_first_mark();
  const AnswerScope scope = context.scope();
  // What would fail on every line fails once, before any input is read.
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
  BadEntries bad(input.label());
  while (const std::optional<Record> record = records.next()) {
    Json json;
    try {
      json = answer_record(*record, game, scope, context);
    } catch (const InputError& error) {
      json = bad.add(record->line, error);
    }
    print(json.set("input_line", std::uint64_t{record->line}).line());
    const bool will_wait = !records.has_record_ready();
    // Other programs may write to the file whenever we wait, and now and then in a long run.
    if (will_wait || record->line % 1024 == 0) context.reader().release();
    if (will_wait) flush_output();
  }
  flush_output();
  bad.throw_if_any();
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
