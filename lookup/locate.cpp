#include "lookup/locate.h"

#include <algorithm>

#include "notation/board/position_parser.h"
#include "notation/formats/unwrap.h"
#include "notation/names.h"
#include "notation/transcript.h"

namespace plybase {
namespace {

std::vector<SharedRules> stored_games_of_size(Reader& reader, int cells) {
  std::vector<SharedRules> games;
  if (const Database* found = reader.database_if_any()) {
    for (const GameInfo& game : found->games()) {
      if (game.rules->geometry().cells() == cells) games.push_back(reader.game(game.rules->name()));
    }
  }
  return games;
}

std::vector<SharedRules> games_of_size(Reader& reader, int cells) {
  if (cells == 9) return {reader.game("tictactoe")};
  if (cells == 16) return {reader.game("othello-4x4")};
  if (cells == 64) return {reader.game("othello-8x8")};
  std::vector<SharedRules> games = stored_games_of_size(reader, cells);
  for (const SharedRules& game : games.empty() ? reader.book_games() : std::vector<SharedRules>()) {
    if (game->geometry().cells() == cells) games.push_back(game);
  }
  return games;
}

// Another game that the board may have been meant for.
SharedRules stored_rival_of(Reader& reader, const Rules& taken) {
  try {
    for (const SharedRules& game : stored_games_of_size(reader, taken.geometry().cells())) {
      if (game->name() != taken.name()) return game;
    }
  } catch (const SystemError&) {
    // A command that needs the database will say what is wrong with it.
  }
  return nullptr;
}

SharedRules game_fitting(Reader& reader, const BoardScan& scan) {
  refuse_unknown_marks(scan);
  const int cells = static_cast<int>(scan.cells.size());
  std::vector<SharedRules> games = games_of_size(reader, cells);
  if (games.size() > 1 && scan.width) {
    std::erase_if(games,
                  [&](const SharedRules& game) { return game->geometry().width() != *scan.width; });
  }
  if (games.size() == 1) return games.front();
  if (games.size() > 1) {
    throw InputError(Remedy{"say which game with `game`"}, "{} cells could be {} or {}", cells,
                     games[0]->name(), games[1]->name());
  }
  throw InputError(Remedy{"other games need `game`"},
                   "the board has {} where 9 are needed for tictactoe or 16 for othello-4x4{}",
                   counted(cells, "cell"), size_hint(scan, 16));
}

void note_game_taken(Reader& reader, const PositionText& text, const Rules& taken,
                     const Notes& note) {
  const int cells = taken.geometry().cells();
  const SharedRules rival = stored_rival_of(reader, taken);
  if (rival && !text.board.empty()) {
    note(fmt::format("{} cells were taken to be {}", cells, taken.name()),
         {fmt::format("`game {}` picks the database's other game of that size", rival->name())});
  } else if (cells > max_cells_usually_stored && !text.board.empty()) {
    note(fmt::format("{} cells were taken to be {}", cells, taken.name()), {});
  }
}

void note_other_result(const PositionText& text, const Located& located, const Notes& note) {
  const Rules& rules = *located.game;
  if (text.komi != 0) note(fmt::format("the record's komi of {:g} was not counted", text.komi), {});
  if (!text.stated_margin || text.komi != 0 || !rules.has_passes() ||
      rules.status(located.state.position) != Status::over)
    return;
  const auto margin_in = [&](const Rules& game) {
    return game.final_score(located.state.position) *
           (located.state.to_move == Side::first ? 1 : -1);
  };
  if (margin_in(rules) == *text.stated_margin) return;
  const SharedRules tournament = make_game(rules.name() + "+tournament");
  if (margin_in(*tournament) != *text.stated_margin)
    return note("a record states another result than its moves give", {});
  note("a record's result gives the empty cells to the winner, and these scores do not",
       {fmt::format("`game {}` counts as it does", tournament->name())});
}

void read_position(const PositionText& text, std::optional<BoardScan> scan, const Notes& note,
                   Located& located) {
  const Rules& rules = *located.game;
  located.start = rules.start_state();
  if (scan) {
    if (scan->had_label) note("the label at the end of a row was passed over", {});
    if (scan->had_scores && text.game.empty() && rules.has_passes()) {
      note("an OBF line's scores give the empty cells to the winner, and these do not",
           {fmt::format("`game {}+tournament` counts as it does", rules.name())});
    }
    const ParsedState parsed = interpret(rules, std::move(*scan));
    if (!parsed.note.empty()) note(parsed.note, {});
    located.start = parsed.state;
    located.side_is_guessed = parsed.side_is_guessed;
  }
  if (!text.moves.empty()) {
    const std::string moves = with_move_names(text.dialect, rules, text.moves);
    located.moves = parse_transcript(rules, located.start, moves);
    const std::string doubt = doubt_about_transcript(rules, moves);
    if (!doubt.empty()) note(doubt, {});
  }
  located.state = replay(rules, located.start, located.moves);
  note_other_result(text, located, note);
  const bool counts_from_zero = text.dialect == Dialect::openspiel || text.dialect == Dialect::pgx;
  if (!scan && !scannable_side(text.dialect, text.side).empty() &&
      parse_state(rules, board_digits(rules.geometry(), located.state), text.side, std::nullopt,
                  counts_from_zero ? Dialect::openspiel : Dialect::plybase)
              .state != located.state) {
    throw InputError("after these moves it is player {}'s turn, not {}",
                     number(located.state.to_move), quote(text.side));
  }
}

Located read_parts(Reader& reader, const PositionText& text, const Notes& note) {
  Located located;
  if (!text.game.empty()) located.game = reader.game(text.game);
  std::optional<BoardScan> scan;
  if (!text.board.empty()) {
    scan = scan_board(
        text.board,
        [&](int cells) {
          return located.game ? cells == located.game->geometry().cells()
                              : !games_of_size(reader, cells).empty();
        },
        text.dialect);
    set_side(*scan, text.side);
  }
  if (!located.game) located.game = scan ? game_fitting(reader, *scan) : usual_game(reader);
  try {
    read_position(text, std::move(scan), note, located);
  } catch (InputError& error) {
    if (!text.game.empty()) throw;
    error.prefix("in " + located.game->name());
    error.advise({"`game` picks another game"});
    throw;
  }
  if (text.game.empty()) note_game_taken(reader, text, *located.game, note);
  return located;
}

// The first of the likely games in which the moves are legal.
Located read_moves_of_any_game(Reader& reader, Unwrapped unwrapped, const Notes& note) {
  // Few games of tic-tac-toe are legal in Othello, but many short games of Othello are legal there.
  std::vector<std::string> names = {"othello-8x8", "othello-4x4", "othello-6x6"};
  const std::string likeliest = unwrapped.is_othello ? names[0] : usual_game(reader)->name();
  names.insert(likeliest == "tictactoe" ? names.end() : names.begin(), likeliest);
  for (const std::string& name : names) {
    unwrapped.text.game = name;
    try {
      Located located = read_parts(reader, unwrapped.text, note);
      note("moves without a game were taken to be of " + name, {"`game` picks another"});
      return located;
    } catch (const InputError&) {
      continue;
    }
  }
  unwrapped.text.game = unwrapped.is_othello ? likeliest : "";
  return read_parts(reader, unwrapped.text, note);
}

// These programs have one game each that their lists of numbers could be of.
std::string game_of_dialect(const PositionText& text) {
  if (text.dialect == Dialect::othello_gpt && words_of(text.board, " ,[]").size() != 16)
    return "othello-8x8";
  return text.dialect == Dialect::kaggle && text.board.find('{') == std::string::npos ? "connect4"
                                                                                      : "";
}

Located read_any_form(Reader& reader, PositionText text, const Notes& note) {
  if (text.game.empty() && (text.board.empty() || text.board.find(',') != std::string::npos))
    text.game = game_of_dialect(text);
  const SharedRules named = text.game.empty() ? nullptr : reader.game(text.game);
  Unwrapped unwrapped = unwrap(std::move(text), named.get());
  return unwrapped.game_is_open ? read_moves_of_any_game(reader, std::move(unwrapped), note)
                                : read_parts(reader, unwrapped.text, note);
}

std::optional<State> try_in(Dialect dialect, Reader& reader, PositionText text) {
  text.dialect = dialect;
  try {
    return read_any_form(reader, std::move(text), [](const std::string&, const Remedy&) {}).state;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

// Only text that looks like that program's is tried, so that a slip gets no far-fetched advice.
bool may_be_meant(Dialect dialect, const PositionText& text) {
  const bool is_array = text.board.find_first_of("[,") != std::string::npos;
  if (dialect == Dialect::openspiel) return true;
  if (dialect == Dialect::kaggle) return text.board.find('{') != std::string::npos;
  if (dialect == Dialect::uci)
    return is_array && text.board.find_first_of("bB") != std::string::npos;
  if (dialect == Dialect::othello_gpt) return is_array && std::ranges::count(text.board, '1') > 4;
  if (dialect == Dialect::pettingzoo) return std::ranges::count(text.board, '[') > 9;
  return text.board.find("-1") != std::string::npos;
}

// Then the board also stands upside down.
bool has_only_whole_columns(const Rules& rules, const State& state) {
  const Geometry& board = rules.geometry();
  const Bits occupied = state.position.occupied();
  return count(occupied & low_bits(board.width())) * board.height() == count(occupied);
}

// Games grow from the centre. So they do in Othello-GPT's digits, where 1 is an empty cell.
bool has_black_outside_empties(const Rules& rules, const State& state) {
  const Geometry& board = rules.geometry();
  const auto mean_ring = [&](Bits cells) {
    double sum = 0;
    for (const int cell : Cells(cells))
      sum += std::max(std::abs(board.column(cell) - 3.5), std::abs(board.row(cell) - 3.5));
    return sum / std::max(count(cells), 1);
  };
  const Bits empty = ~state.position.occupied();
  return board.width() == 8 && board.height() == 8 && empty != 0 &&
         mean_ring(state.pieces_of(Side::first)) > mean_ring(empty) + 0.5;
}

void note_other_reading(Reader& reader, const PositionText& text, const Located& located,
                        const Notes& note) {
  const Rules& rules = *located.game;
  const auto check = [&](Dialect dialect, const char* reading) {
    if (!may_be_meant(dialect, text)) return;
    PositionText named = text;
    named.game = rules.name();
    const std::optional<State> other = try_in(dialect, reader, named);
    if (other && *other != located.state)
      note(reading, {fmt::format("`dialect {}` reads it the other way", dialect_name(dialect))});
  };
  if (rules.pieces_fall() && !located.moves.empty() &&
      (text.board + text.moves).find_first_of("[,") != std::string::npos)
    check(Dialect::openspiel, "a list of columns was counted from 1, not from 0");
  if (!rules.has_passes())
    check(Dialect::pgx, "-1 was taken to be the second player, not an empty cell");
  if (rules.pieces_fall()) check(Dialect::uci, "a board was read row by row, not column by column");
  if (rules.pieces_fall() && text.board.find('[') != std::string::npos &&
      text.board.find('x') != std::string::npos && has_only_whole_columns(rules, located.start))
    check(Dialect::openspiel, "a board was read from the top row down, not from the bottom up");
  if (rules.has_passes() && has_black_outside_empties(rules, located.start))
    check(Dialect::othello_gpt, "0 was taken to be an empty cell, not White");
}

}  // namespace

SharedRules usual_game(Reader& reader) {
  SharedRules tictactoe = reader.game("tictactoe");
  const Database* found = reader.database_if_any();
  if (found == nullptr || found->find(*tictactoe) != nullptr) return tictactoe;
  if (found->games().size() == 1) return reader.game(found->games().front().rules->name());
  throw InputError(Remedy{"say which game with `game`"}, "{} has {}", found->connection().label(),
                   found->game_names());
}

Located locate(Reader& reader, const PositionText& text, const Notes& note) {
  Located located;
  // The notes on a position that is then refused would only bury the error.
  std::vector<std::pair<std::string, Remedy>> notes;
  try {
    located = read_any_form(reader, text, [&](const std::string& fact, const Remedy& remedy) {
      notes.emplace_back(fact, remedy);
    });
  } catch (InputError& error) {
    if (text.dialect != Dialect::plybase) throw;
    for (const Dialect dialect : other_dialects) {
      if (!may_be_meant(dialect, text) || !try_in(dialect, reader, text)) continue;
      error.advise({fmt::format("`dialect {}` would read it", dialect_name(dialect))});
      break;
    }
    throw;
  }
  for (const auto& [fact, remedy] : notes) note(fact, remedy);
  if (text.dialect == Dialect::plybase) note_other_reading(reader, text, located, note);
  return located;
}

Located locate(Reader& reader, const Record& record, const std::string& game, Dialect dialect,
               const Notes& note) {
  if (record.error) throw InputError(*record.error);
  if (record[Record::board].empty() && record[Record::moves].empty())
    throw InputError("there is no board");
  return read_with_side(record, note, [&](const std::string& side) {
    return locate(reader,
                  {record[Record::game].empty() ? game : record[Record::game],
                   record[Record::board], side, record[Record::moves], dialect},
                  note);
  });
}

}  // namespace plybase
