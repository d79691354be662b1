#include "notation/record_parts.h"

#include "notation/names.h"
#include "notation/transcript.h"

namespace plybase {
namespace {

bool says_no_side(const Dialect& dialect, std::string_view side) {
  return trim(side).empty() || (dialect.is_no_side != nullptr && dialect.is_no_side(trim(side)));
}

BoardScan scan_with_side(const Record& record, const ReadOptions& options,
                         const std::function<bool(int)>& is_board_size) {
  const Dialect& dialect = options.dialect;
  std::string_view text = record[Record::board];
  if (const std::size_t blank = trim(text).rfind(' ');
      blank != std::string_view::npos && says_no_side(dialect, trim(text).substr(blank)))
    text = trim(text).substr(0, blank);
  const std::optional<std::string> planes =
      dialect.board_of_planes != nullptr && text.size() <= max_position_bytes
          ? dialect.board_of_planes(text)
          : std::nullopt;
  BoardScan scan = scan_board(planes ? *planes : text, is_board_size);
  scan.is_from_planes = planes.has_value();
  if (record.board_is_cells_alone && scan.side) {
    throw InputError(Remedy{"`columns ROLES` says what the columns are"},
                     "the table has {} columns of cells, which is one more than a board has",
                     scan.cells.size() + 1);
  }
  if (!says_no_side(dialect, record[Record::to_move])) set_side(scan, record[Record::to_move]);
  if (!scan.side) set_side(scan, options.to_move);
  return scan;
}

void read_board(const Record& record, const ReadOptions& options, BoardScan scan,
                Located& located) {
  const Rules& rules = *located.game;
  if (scan.had_label) located.note("the label at the end of a row was passed over");
  if (scan.had_scores && record[Record::game].empty() && rules.family() == Family::othello) {
    located.note("an OBF line's scores give the empty cells to the winner, and these do not",
                 {fmt::format("`game {}+tournament` counts as it does", rules.name())});
  }
  check_cells(rules, scan);
  if (options.dialect.translate != nullptr) {
    if (const char* note = options.dialect.translate(rules, record, scan)) located.note(note);
  }
  const ParsedState parsed = interpret(rules, std::move(scan), options.beginner);
  if (!parsed.note.empty()) located.note(parsed.note);
  located.start = parsed.state;
  located.side_is_guessed = parsed.side_is_guessed;
  located.first_mark = parsed.first_mark;
  located.first_is_assumed = parsed.first_is_assumed;
}

void read_moves(const Record& record, const Dialect& dialect, Located& located) {
  const Rules& rules = *located.game;
  if (!record[Record::moves].empty()) {
    const std::string moves = with_move_names(dialect, rules, record[Record::moves]);
    located.moves = parse_transcript(rules, located.start, moves);
    const std::string doubt = doubt_about_transcript(rules, moves);
    if (!doubt.empty()) located.note(doubt);
  }
  located.state = replay(rules, located.start, located.moves);
}

// Without a board, a side can only be that after the moves.
void check_side_after_moves(const std::string& side, const Dialect& dialect,
                            const Located& located) {
  if (says_no_side(dialect, side)) return;
  const Rules& rules = *located.game;
  BoardScan scan =
      scan_board(board_digits(rules.geometry(), located.state), [](int /*cells*/) { return true; });
  set_side(scan, side);
  if (dialect.counts_sides_from_zero && is_one_of(scan.side->folded, U"01")) ++scan.side->folded;
  if (interpret(rules, scan).state == located.state) return;
  throw InputError("after these moves it is player {}'s turn, not {}",
                   number(located.state.to_move), quote(side));
}

void note_other_result(const Record& record, Located& located) {
  const Rules& rules = *located.game;
  if (record.komi != 0)
    return located.note(fmt::format("the record's komi of {:g} was not counted", record.komi));
  if (!record.stated_margin || rules.family() != Family::othello ||
      rules.status(located.state.position) != Status::over)
    return;
  const auto margin_in = [&](const Rules& game) {
    return game.final_score(located.state.position) *
           (located.state.to_move == Side::first ? 1 : -1);
  };
  if (margin_in(rules) == *record.stated_margin) return;
  const SharedRules tournament = make_game(rules.name() + "+tournament");
  if (margin_in(*tournament) != *record.stated_margin)
    return located.note("a record states another result than its moves give");
  located.note("a record's result gives the empty cells to the winner, and these scores do not",
               {fmt::format("`game {}` counts as it does", tournament->name())});
}

}  // namespace

Located read_parts(const Record& record, const ReadOptions& options, const CandidateGames& games) {
  Located located;
  const bool is_named = !record[Record::game].empty();
  if (is_named) located.game = games.named(record[Record::game]);
  std::optional<BoardScan> scan;
  if (!record[Record::board].empty()) {
    scan = scan_with_side(record, options, [&](int cells) {
      return is_named ? cells == located.game->geometry().cells() : !games.of_size(cells).empty();
    });
  }
  if (!is_named) located.game = scan ? games.fitting(*scan) : games.usual();
  try {
    located.start = located.game->start_state();
    if (scan) read_board(record, options, std::move(*scan), located);
    read_moves(record, options.dialect, located);
    if (!scan) check_side_after_moves(record[Record::to_move], options.dialect, located);
    note_other_result(record, located);
  } catch (InputError& error) {
    if (is_named) throw;
    error.prefix("in " + located.game->name());
    error.advise({"`game` picks another game"});
    throw;
  }
  if (!is_named && scan) games.note_choice(located);
  return located;
}

}  // namespace plybase
