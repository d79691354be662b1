#include <unistd.h>

#include "analysis/filtered_sample.h"
#include "query/commands/command.h"
#include "query/report/answer_report.h"
#include "query/report/board_text.h"
#include "query/report/wording.h"
#include "terminal/console.h"
#include "terminal/meter.h"

namespace plybase {
namespace {

std::optional<Range> range_given(const Arguments& arguments, const std::string& name) try {
  const auto text = arguments.text(name);
  return text ? std::optional(Range::parse(*text)) : std::nullopt;
} catch (InputError& error) {
  error.prefix("--" + name);
  throw;
}

SampleRequest read_sample_request(const Arguments& arguments, const Context& context) {
  constexpr int most_positions = 100'000'000;
  const std::vector<std::string>& words = arguments.positional();
  const int count = words.size() == 1 ? parse_integer(words[0]).value_or(-1) : -1;
  if (count < 0 || count > most_positions) {
    throw InputError("sample needs the number of positions, up to {}, as in: plybase sample 10",
                     with_commas(most_positions));
  }
  SampleRequest request{.count = static_cast<std::uint64_t>(count),
                        .seed = static_cast<std::uint64_t>(context.scope().playouts.seed),
                        .on_unsolved = context.on_unsolved(),
                        .wants_histories = true};
  if (const auto by = arguments.choice("sample-by", {"position", "stage", "play"}))
    request.by = sampling_named(*by);
  request.filter = {range_given(arguments, "pieces"), range_given(arguments, "distance"),
                    std::nullopt, arguments.has("unique"), arguments.has("distinct")};
  if (const auto result = arguments.choice("result", {"win", "draw", "loss"}))
    request.filter.result = result_named(*result);
  return request;
}

int run_sample(const Arguments& arguments, Context& context) {
  const SampleRequest request = read_sample_request(arguments, context);
  const AnswerScope scope = context.scope();
  context.read_first_mark();
  const SharedRules game = context.game();
  Oracle& oracle = context.oracle(game);
  const auto meter = progress_meter();
  draw_sample(oracle, request, *meter, context.notes(), [&](const Turn& turn) {
    const std::string line =
        answer_json(*game, answer(oracle, turn.state, scope), context.dialect())
            .set("transcript",
                 turn.history ? Json(moves_text(game->geometry(), *turn.history)) : Json())
            .set("text", without_ink(board_text(*game, turn.state)) + turn_line(*game, turn.state))
            .line();
    if (isatty(STDOUT_FILENO) != 0) meter->finish();
    print(line);
    if (!oracle.has_all_positions()) flush_output();
  });
  return 0;
}

}  // namespace

Command sample_command() {
  return {
      "sample",
      "random positions of a kind, such as puzzles",
      {"plybase sample N [OPTION...]",
       "Prints N random positions that have a move, each as a line of show --json, with the moves\n"
       "that lead there as \"transcript\", and the board as a person reads it as \"text\".",
       {game_option,
        {"pieces", "A-B", "with so many pieces on the board, such as 20 or 20-30"},
        {"distance", "A-B", "with so many moves left in perfect play"},
        {"result", "win|draw|loss", "for the side to move"},
        {"unique", "", "just one move keeps the score"},
        {"distinct", "", "no position twice, nor a symmetric one"},
        sample_by_option,
        seed_option,
        unsolved_option,
        values_option,
        no_moves_option,
        playouts_option,
        dialect_option,
        first_option,
        time_option,
        threads_option,
        memory_option,
        {"json", "", "accepted; the output is always JSON"},
        db_option},
       {"plybase sample 5", "plybase sample 20 --game connect4 --result win --distance 7 --unique",
        "plybase sample 10 --game othello-8x8 --pieces 52-54 --unique"}},
      run_sample};
}

}  // namespace plybase
