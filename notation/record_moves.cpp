// The moves of a record, and how their numbers are counted.
#include <algorithm>

#include "notation/readings.h"
#include "notation/transcript.h"

namespace plybase {
namespace {

// Connect Four's test sets have a run of columns and then a score on each line.
void refuse_score_after_columns(const Rules& rules, std::string_view text) {
  if (!rules.pieces_fall() || rules.geometry().width() > 9) return;
  const std::vector<std::string> words = words_of(fold(text), " \t\r\n,;:/");
  if (words.size() != 2 || !has_only(words[0] + words[1], "0123456789") || words[1].size() > 2 ||
      words[0].size() <= words[1].size())
    return;
  AmbiguousInput error(Remedy{"join it to the run, or leave it out"},
                       "{} after a run of columns may be a further move, or a score",
                       quote(words[1]));
  error.advise({"in a file, `columns moves` or `columns moves,-` says which"});
  throw AmbiguousInput(error);
}

// People count columns from 1, and the programs that print lists count them from 0.
std::vector<Move> parse_counted(const Rules& rules, const State& state, std::string_view text,
                                const Dialect& dialect) {
  const bool is_open =
      rules.pieces_fall() && !dialect.settles_counting() && !dialect.counts_actions;
  Dialect from_zero = dialect;
  from_zero.count_from = 0;
  const auto count_from_zero = [&] { return parse_transcript(rules, state, text, from_zero); };
  std::vector<Move> moves;
  try {
    moves = parse_transcript(rules, state, text, dialect);
  } catch (InputError& error) {
    if (is_open && attempt(count_from_zero))
      error.advise({"`count-from 0` counts the columns from 0"});
    throw;
  }
  if (!is_open || !has_any(fold(text), "[(,") || attempt(count_from_zero).value_or(moves) == moves)
    return moves;
  throw AmbiguousInput(Remedy{"`count-from 1` or `count-from 0` says which"},
                       "the list {} may count the columns from 1, or from 0", quote(text));
}

}  // namespace

void play_moves(const Record& record, const Dialect& dialect, Located& located) {
  const Rules& rules = *located.game;
  located.state = located.start;
  const auto play = [&](const std::string& text) {
    if (text.empty()) return;
    if (!record.has_stated_columns) refuse_score_after_columns(rules, text);
    const std::vector<Move> moves = parse_counted(rules, located.state, text, dialect);
    located.moves.insert(located.moves.end(), moves.begin(), moves.end());
    located.state = replay(rules, located.state, moves);
  };
  play(record[Record::moves]);
  std::ranges::for_each(record.later_moves, play);
}

}  // namespace plybase
