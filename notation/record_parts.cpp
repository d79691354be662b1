#include "notation/record_parts.h"

#include "notation/names.h"
#include "notation/record_moves.h"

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
  // Either option says that a number after the cells is the side.
  if (dialect.is_stated || (scan.side && !options.to_move.empty() &&
                            scan_side(options.to_move).folded == scan.side->folded))
    scan.side_follows_cells = false;
  if (!scan.side) set_side(scan, options.to_move);
  return scan;
}

void read_board(const Record& record, const ReadOptions& options, BoardScan scan,
                Located& located) {
  const Rules& rules = *located.game;
  if (scan.had_label) located.note("the label at the end of a row was passed over");
  if (scan.had_scores && record[Record::game].empty() && rules.family() == Family::othello) {
    throw AmbiguousInput(
        Remedy{fmt::format("`game {0}+tournament` or `game {0}` says which", rules.name())},
        "the scores of an OBF line give the empty cells to the winner, and the plain game does "
        "not");
  }
  check_cells(rules, scan);
  if (options.dialect.translate != nullptr) options.dialect.translate(rules, record, scan);
  located.is_for_either_side = scan.is_for_either_side;
  const ParsedState parsed = interpret(rules, std::move(scan), options.beginner);
  if (!parsed.note.empty()) located.note(parsed.note);
  located.start = parsed.state;
  located.side_is_guessed = parsed.side_is_guessed;
  located.first_mark = parsed.first_mark;
  located.first_is_assumed = parsed.first_is_assumed;
}

// Whether the board shows the end of `game`, or what follows the pass that is forced there. A board
// that leaves its side or its first mark open may take them from the game.
bool ends_in_board(const Located& game, const Record& record, const ReadOptions& options,
                   BoardScan scan) try {
  const Rules& rules = *game.game;
  const State& end = game.state;
  if (!scan.side && !rules.counts_tell_turn() && options.dialect.translate == nullptr)
    set_side(scan, std::to_string(number(end.to_move)));
  Located shown{game.game};
  read_board(record, options, std::move(scan), shown);
  const Position position = shown.start.position;
  const bool may_be_swapped =
      shown.first_is_assumed || rules.status(end.position) != Status::playing;
  return position == end.position || (may_be_swapped && position.passed() == end.position);
} catch (const InputError&) {
  return false;
}

void refuse_end_counted_from_zero(const Record& record, const ReadOptions& options,
                                  const BoardScan& scan, const SharedRules& game) {
  if (!game->pieces_fall() || options.dialect.settles_counting()) return;
  Dialect from_zero = options.dialect;
  from_zero.count_from = 0;
  const std::optional<Located> played = game_from_start(record, from_zero, game);
  if (!played || !ends_in_board(*played, record, options, scan)) return;
  throw AmbiguousInput(
      Remedy{"`count-from 0` or `count-from 1` says which"},
      "the moves may count the columns from 0 and lead to the board, or from 1 and follow it");
}

// A board that a row's moves reach from the start is their end.
void read_board_and_moves(const Record& record, const ReadOptions& options, const BoardScan& scan,
                          Located& located) {
  const auto play_from_board = [&](Located& into) {
    read_board(record, options, scan, into);
    play_moves(record, options.dialect, into);
  };
  std::optional<Located> game = game_from_start(record, options.dialect, located.game);
  if (!game || !ends_in_board(*game, record, options, scan)) {
    refuse_end_counted_from_zero(record, options, scan, located.game);
    return play_from_board(located);
  }
  Located replayed = located;
  try {
    play_from_board(replayed);
    if (record.order == Record::Moves::likely_follow_board) return void(located = replayed);
    if (!record.has_stated_columns) {
      located.note(
          "the moves lead from the start to the board, so the board was taken to be their end",
          {"in a file, `columns` with board before moves plays them on from the board"});
    }
  } catch (const InputError&) {
    // They cannot be played again, so there is no other reading.
  }
  // The board has shown how their numbers are counted.
  Dialect settled = options.dialect;
  settled.is_stated = true;
  play_moves(record, settled, located);
  // The board's own side may be the one after a forced pass.
  if (located.game->status(located.state.position) == Status::pass && record.later_moves.empty() &&
      scan.side && replayed.start.position == located.state.position.passed()) {
    located.moves.push_back(pass_move);
    located.state = located.game->play(located.state, pass_move);
  }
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

void heed_stated_result(const Record& record, const CandidateGames& games, Located& located) {
  const Rules& rules = *located.game;
  if (record.komi != 0 && !record.has_stated_game) {
    throw AmbiguousInput(Remedy{fmt::format("`game {}` reads it without", rules.name())},
                         "the record has a komi of {:g}, which no score here counts", record.komi);
  }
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
  // No other game fits the record.
  if (!record.has_stated_game) return void(located.game = games.named(tournament->name()));
  located.note("a record's result gives the empty cells to the winner, and these scores do not",
               {fmt::format("`game {}` counts as it does", tournament->name())});
}

// For a game that was picked by the size of its board.
void refuse_if_other_game_fits(Record record, const ReadOptions& options,
                               const CandidateGames& games, Located& located) {
  const Rules& taken = *located.game;
  for (const SharedRules& rival : games.rivals_of(taken)) {
    record.fields[Record::game] = rival->identity();
    try {
      read_parts(record, options, games);
    } catch (const InputError&) {
      continue;
    }
    throw AmbiguousInput(Remedy{"say which with `game`"},
                         "the board may be of {}, or of the database's {}", taken.name(),
                         rival->name());
  }
  // A larger game is not one that people mean without saying so.
  constexpr int most_cells_taken_silently = 32;
  if (const int cells = taken.geometry().cells(); cells > most_cells_taken_silently)
    located.note(fmt::format("{} cells were taken to be {}", cells, taken.name()));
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
    if (scan) {
      read_board_and_moves(record, options, *scan, located);
    } else {
      play_moves(record, options.dialect, located);
      check_side_after_moves(record[Record::to_move], options.dialect, located);
    }
    heed_stated_result(record, games, located);
  } catch (const AmbiguousInput&) {
    throw;
  } catch (InputError& error) {
    if (is_named) throw;
    error.prefix("in " + located.game->name());
    error.advise({"`game` picks another game"});
    throw;
  }
  if (!is_named && scan) refuse_if_other_game_fits(record, options, games, located);
  return located;
}

}  // namespace plybase
