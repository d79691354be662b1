#include "notation/record_moves.h"

#include <algorithm>

#include "base/text.h"
#include "notation/transcript.h"

namespace plybase {
namespace {

// Connect Four's test sets have a run of columns and then a score on each line.
void refuse_score_after_columns(const Rules& rules, std::string_view text) {
  if (!rules.pieces_fall() || rules.geometry().width() > 9) return;
  const std::vector<std::string> words = words_of(fold(text), " \t\r\n,;:/");
  const auto is_number = [](const std::string& word) {
    return word.find_first_not_of("0123456789") == std::string::npos;
  };
  if (words.size() != 2 || !std::ranges::all_of(words, is_number) || words[1].size() > 2 ||
      words[0].size() <= words[1].size())
    return;
  AmbiguousInput error(Remedy{"join it to the run, or leave it out"},
                       "{} after a run of columns may be a further move, or a score",
                       quote(words[1]));
  error.advise({"in a file, `columns moves` or `columns moves,-` says which"});
  throw AmbiguousInput(error);
}

std::optional<std::vector<Move>> moves_counted_from_zero(const Rules& rules, const State& state,
                                                         std::string_view text,
                                                         Dialect dialect) try {
  dialect.count_from = 0;
  return parse_transcript(rules, state, text, dialect);
} catch (const InputError&) {
  return std::nullopt;
}

// People count columns from 1, and the programs that print lists count them from 0.
std::vector<Move> parse_counted(const Rules& rules, const State& state, std::string_view text,
                                const Dialect& dialect) {
  const bool is_open =
      rules.pieces_fall() && !dialect.settles_counting() && !dialect.counts_actions;
  std::vector<Move> moves;
  try {
    moves = parse_transcript(rules, state, text, dialect);
  } catch (InputError& error) {
    if (is_open && moves_counted_from_zero(rules, state, text, dialect))
      error.advise({"`count-from 0` counts the columns from 0"});
    throw;
  }
  if (!is_open || fold(text).find_first_of("[(,") == std::string::npos ||
      moves_counted_from_zero(rules, state, text, dialect).value_or(moves) == moves)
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

std::optional<Located> game_from_start(const Record& record, const Dialect& dialect,
                                       const SharedRules& game) {
  if (record.order == Record::Moves::follow_board || record[Record::moves].empty())
    return std::nullopt;
  Located located{game, game->start_state()};
  try {
    located.moves = parse_transcript(*game, located.start, record[Record::moves], dialect);
  } catch (const InputError&) {
    return std::nullopt;
  }
  located.state = replay(*game, located.start, located.moves);
  return located.moves.empty() ? std::nullopt : std::optional(located);
}

}  // namespace plybase
