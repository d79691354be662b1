#include "notation/readings.h"

#include <algorithm>

#include "notation/names.h"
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

void play_moves(const Record& record, const Dialect& dialect, Located& located) {
  const Rules& rules = located.rules();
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

bool says_no_side(const Dialect& dialect, std::string_view side) {
  return trim(side).empty() || (dialect.is_no_side != nullptr && dialect.is_no_side(trim(side)));
}

std::vector<BoardScan> scan_with_side(const Record& record, const ReadOptions& options) {
  const Dialect& dialect = options.dialect;
  std::string_view text = record[Record::board];
  if (const std::size_t blank = trim(text).rfind(' ');
      blank != std::string_view::npos && says_no_side(dialect, trim(text).substr(blank)))
    text = trim(text).substr(0, blank);
  std::vector<BoardScan> scans = scan_board(text);
  for (BoardScan& scan : scans) {
    if (dialect.merge_planes != nullptr && scan.fault.empty()) dialect.merge_planes(scan);
    if (!says_no_side(dialect, record[Record::to_move])) set_side(scan, record[Record::to_move]);
    // Either option says that a number after the cells is the side.
    if (dialect.is_stated || side_named(options.to_move) == scan.sides[0])
      scan.side_follows_cells = false;
    if (scan.sides.empty()) set_side(scan, options.to_move);
  }
  return scans;
}

void read_board(const Record& record, const ReadOptions& options, BoardScan scan,
                Located& located) {
  const Rules& rules = located.rules();
  if (record.board_is_cells_alone && scan.is_shortened) {
    throw InputError(Remedy{"`columns ROLES` says what the columns are"},
                     "the table has {} columns of cells, which is one more than a board has",
                     scan.cells.size() + 1);
  }
  if (scan.had_label) located.note("the label at the end of a row was passed over");
  if (scan.had_scores && record[Record::game].empty() && rules.family() == Family::othello) {
    throw AmbiguousInput(
        Remedy{fmt::format("`game {0}+tournament` or `game {0}` says which", rules.name())},
        "the scores of an OBF line give the empty cells to the winner, and the plain game does "
        "not");
  }
  if (options.dialect.translate != nullptr) options.dialect.translate(rules, record, scan);
  located.is_for_either_side = scan.is_for_either_side;
  interpret(std::move(scan), options.beginner, located);
}

// Whether a row's moves lead from the start to its board, or to the forced pass before it. A board
// that leaves its side or its first mark open may take them from the moves.
bool lead_to_board(const Record& record, const ReadOptions& options, const Dialect& counting,
                   BoardScan scan, const SharedGame& game) {
  const Rules& rules = *game->cell_rules();
  const auto compare = [&] {
    const std::vector<Move> moves =
        parse_transcript(rules, rules.start_state(), record[Record::moves], counting);
    const State end = replay(rules, rules.start_state(), moves);
    if (scan.sides.empty() && !rules.counts_tell_turn() && options.dialect.translate == nullptr)
      set_side(scan, std::to_string(number(end.to_move)));
    Located shown{game};
    read_board(record, options, scan, shown);
    const Position position = shown.start.position;
    const bool may_be_swapped =
        shown.first_is_assumed || rules.status(end.position) != Status::playing;
    return !moves.empty() &&
           (position == end.position || (may_be_swapped && position.passed() == end.position));
  };
  return record.order != Record::Moves::follow_board && !record[Record::moves].empty() &&
         attempt(compare).value_or(false);
}

// A board that a row's moves reach from the start is their end.
void read_board_and_moves(const Record& record, const ReadOptions& options, const BoardScan& scan,
                          Located& located) {
  const Rules& rules = located.rules();
  const auto play_from_board = [&](Located& into) {
    read_board(record, options, scan, into);
    play_moves(record, options.dialect, into);
    return true;
  };
  Dialect counting = options.dialect;
  if (record[Record::moves].empty() ||
      !lead_to_board(record, options, counting, scan, located.game)) {
    counting.count_from = 0;
    if (!rules.pieces_fall() || options.dialect.settles_counting() ||
        !lead_to_board(record, options, counting, scan, located.game))
      return void(play_from_board(located));
    throw AmbiguousInput(
        Remedy{"`count-from 0` or `count-from 1` says which"},
        "the moves may count the columns from 0 and lead to the board, or from 1 and follow it");
  }
  // The board has shown how their numbers are counted.
  counting.is_stated = true;
  Located replayed = located;
  bool can_follow = false;
  try {
    can_follow = play_from_board(replayed);
  } catch (const InputError&) {
    // Then there is no other reading.
  }
  if (can_follow && record.order == Record::Moves::likely_follow_board)
    return void(located = replayed);
  if (can_follow && !record.has_stated_columns) {
    located.note(
        "the moves lead from the start to the board, so the board was taken to be their end",
        {"in a file, `columns` with board before moves plays them on from the board"});
  }
  play_moves(record, counting, located);
  // The board's own side may be the one after a forced pass.
  if (rules.status(located.state.position) == Status::pass && record.later_moves.empty() &&
      !scan.sides.empty() && replayed.start.position == located.state.position.passed()) {
    located.moves.push_back(pass_move);
    located.state = rules.play(located.state, pass_move);
  }
}

// Without a board, a side can only be that after the moves.
void check_side_after_moves(const std::string& side, const Dialect& dialect,
                            const Located& located) {
  if (says_no_side(dialect, side)) return;
  BoardScan scan = scan_board(located.game->board_of(located.state)).front();
  set_side(scan, side);
  if (dialect.counts_sides_from_zero && has_any(scan.sides, "01")) ++scan.sides[0];
  Located shown{located.game};
  interpret(scan, {}, shown);
  if (shown.start == located.state) return;
  throw InputError("after these moves it is player {}'s turn, not {}",
                   number(located.state.to_move), quote(side));
}

void heed_stated_result(const Record& record, const CandidateGames& games, Located& located) {
  const Rules& rules = located.rules();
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

Located read_reading(const Record& record, const ReadOptions& options, const CandidateGames& games,
                     const BoardReading& reading) try {
  Located located{reading.game, reading.game->start_state()};
  if (reading.scan != nullptr) {
    read_board_and_moves(record, options, *reading.scan, located);
  } else {
    play_moves(record, options.dialect, located);
    check_side_after_moves(record[Record::to_move], options.dialect, located);
  }
  heed_stated_result(record, games, located);
  return located;
} catch (const AmbiguousInput&) {
  throw;
} catch (InputError& error) {
  if (!record[Record::game].empty()) throw;
  error.prefix("in " + reading.game->name());
  error.advise({"`game` picks another game"});
  throw;
}

AmbiguousInput two_boards(const Located& one, const Located& other) {
  if (one.game->identity() != other.game->identity()) {
    return AmbiguousInput(Remedy{"say which with `game`"},
                          "the board may be of {}, or of the database's {}", one.game->name(),
                          other.game->name());
  }
  return AmbiguousInput("the board may be {}, or {}; write it as one of those",
                        state_text(*one.game, one.start), state_text(*one.game, other.start));
}

}  // namespace

Located read_parts(const Record& record, const ReadOptions& options, const CandidateGames& games) {
  const SharedRules named =
      record[Record::game].empty() ? nullptr : games.with_cells(record[Record::game]);
  const auto read = [&](const BoardReading& reading) {
    return read_reading(record, options, games, reading);
  };
  if (record[Record::board].empty())
    return read({named ? named : require_cells(games.usual(), "this notation")});
  const std::vector<BoardScan> scans = scan_with_side(record, options);
  std::vector<BoardReading> readings = games.fitting(scans, named);
  // A rival is never the answer, so a slip in a usual game's board gets that game's error.
  const auto rivals =
      std::stable_partition(readings.begin(), readings.end(), std::not_fn(&BoardReading::is_rival));
  const std::span own(readings.begin(), rivals);
  std::optional<Located> located = own.size() > 1 ? only_fit(own, read, two_boards) : std::nullopt;
  if (!located) located = read(own.front());
  for (const BoardReading& rival : std::span(rivals, readings.end())) {
    if (const auto fit = attempt([&] { return read(rival); })) throw two_boards(*located, *fit);
  }
  // A larger game is not one that people mean without saying so.
  constexpr int most_cells_taken_silently = 32;
  if (const int cells = located->rules().geometry().cells();
      !named && cells > most_cells_taken_silently)
    located->note(fmt::format("{} cells were taken to be {}", cells, located->game->name()));
  return std::move(*located);
}

}  // namespace plybase
