#include "notation/locate.h"

#include <utility>

#include "notation/formats/format.h"
#include "notation/record_parts.h"

namespace plybase {
namespace {

// A board that has lost its leading zeros has no digit above 2, so it never passes for moves.
bool is_list_of_numbers(std::string_view text, const Dialect& dialect, const Rules& rules) {
  if (text.find_first_not_of("0123456789 \t,[]()") != std::string_view::npos) return false;
  const bool has_high_digit = text.find_first_of("3456789") != std::string_view::npos;
  if (!dialect.counts_actions) {
    return rules.pieces_fall() && has_high_digit &&
           (text.find('0') == std::string_view::npos || text.starts_with('['));
  }
  const auto numbers = std::ssize(words_of(text, " \t,[]()"));
  const bool is_flat_list = text.starts_with('[') && text.find('[', 1) == std::string_view::npos;
  return is_flat_list && numbers > 0 && (has_high_digit || numbers < rules.geometry().cells() - 1);
}

// Only the game tells whether these are moves.
void take_moves_from_board(const Rules& rules, const Dialect& dialect, Record& record) {
  const std::string board(trim(record[Record::board]));
  if (!is_list_of_numbers(board, dialect, rules) &&
      (dialect.read_move_words == nullptr || !dialect.read_move_words(rules, board)))
    return;
  std::string& moves = record.fields[Record::moves];
  moves = moves.empty() ? board : board + " " + moves;
  record.fields[Record::board].clear();
}

// The first of the likely games in which the moves are legal.
Located read_moves_of_any_game(Record record, const ReadOptions& options,
                               const CandidateGames& games) {
  // Few games of tic-tac-toe are legal in Othello, but many short games of Othello are legal there.
  std::vector<std::string> names = {"othello-8x8", "othello-4x4", "othello-6x6"};
  const bool is_othello = record.game_hint == Record::GameHint::othello;
  const std::string likeliest = is_othello ? names[0] : games.usual()->name();
  names.insert(likeliest == "tictactoe" ? names.end() : names.begin(), likeliest);
  for (const std::string& name : names) {
    record.fields[Record::game] = name;
    try {
      Located located = read_parts(record, options, games);
      located.note("moves without a game were taken to be of " + name, {"`game` picks another"});
      return located;
    } catch (const InputError&) {
      continue;
    }
  }
  record.fields[Record::game] = is_othello ? likeliest : "";
  return read_parts(record, options, games);
}

// A column such as `player` is the side only where it fits.
Located read_with_side(Record record, const ReadOptions& options, const CandidateGames& games) {
  const auto read = [&] {
    const bool is_open = record[Record::game].empty() && record.game_hint != Record::GameHint::none;
    return is_open ? read_moves_of_any_game(record, options, games)
                   : read_parts(record, options, games);
  };
  const bool tries_player = record[Record::to_move].empty() && !record[Record::player].empty();
  if (tries_player) {
    record.fields[Record::to_move] = record[Record::player];
    try {
      return read();
    } catch (const InputError&) {
      // It may hold a person's name, or count the sides from 0.
      record.fields[Record::to_move].clear();
    }
  }
  Located located = read();
  if (tries_player) {
    located.note(
        "the column for the player was ignored where it does not fit as the side to move, 1 or 2");
  } else if (located.side_is_guessed && !record.ignored.empty()) {
    located.note("the side to move was guessed from the board and the column " + record.ignored +
                 " was ignored; name it to_move if it is the side");
  }
  return located;
}

Located read_in_dialect(Record record, ReadOptions options, const CandidateGames& games) {
  std::string& game = record.fields[Record::game];
  // Entries name a rules file's game as answers do.
  const bool has_own_rules = is_rules_path(options.game) || is_rules_text(options.game);
  if (game.empty() || (has_own_rules && game == games.named(options.game)->name()))
    game = options.game;
  if (game.empty() && record.own_game.empty() && options.dialect.game_of != nullptr) {
    if (const char* name = options.dialect.game_of(record)) game = name;
  }
  unwrap(record, options.dialect);
  if (record.is_in_no_dialect) options.dialect = {};
  if (!game.empty()) take_moves_from_board(*games.named(game), options.dialect, record);
  Tags tags = std::exchange(record.tags, {});
  Located located = read_with_side(std::move(record), options, games);
  located.tags = std::move(tags);
  return located;
}

std::optional<State> try_in(const Dialect& dialect, const Record& record, ReadOptions options,
                            const CandidateGames& games) {
  if (!dialect.resembles(record)) return std::nullopt;
  options.dialect = dialect;
  try {
    return read_in_dialect(record, std::move(options), games).state;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

void note_other_readings(const Record& record, const ReadOptions& options,
                         const CandidateGames& games, Located& located) {
  for (const Dialect& dialect : other_dialects()) {
    const bool may_be_meant = dialect.doubt != nullptr && dialect.resembles(record);
    const char* doubt = may_be_meant ? dialect.doubt(record, located) : nullptr;
    if (doubt == nullptr) continue;
    Record named = record;
    named.fields[Record::game] = located.game->identity();
    if (try_in(dialect, named, options, games).value_or(located.state) != located.state)
      located.note(doubt, {fmt::format("`dialect {}` reads it the other way", dialect.name)});
  }
}

// Says what else the text may be.
void explain(InputError& error, const Record& record, const ReadOptions& options,
             const CandidateGames& games) {
  for (const Dialect& dialect :
       options.dialect.is_own() ? other_dialects() : std::span<const Dialect>()) {
    if (try_in(dialect, record, options, games))
      return error.advise({fmt::format("`dialect {}` would read it", dialect.name)});
  }
  if (record.error_as_row) throw InputError(*record.error_as_row);
  if (record.may_be_row && dynamic_cast<const ImpossiblePosition*>(&error) == nullptr)
    error.advise({"if the line is a table's row, `columns ROLES` says what its columns are"});
}

}  // namespace

Located locate(const Record& record, const ReadOptions& options, const CandidateGames& games,
               const Notes& note) {
  if (record.error) throw InputError(*record.error);
  Located located;
  try {
    located = read_in_dialect(record, options, games);
  } catch (InputError& error) {
    explain(error, record, options, games);
    throw;
  }
  if (options.dialect.is_own()) note_other_readings(record, options, games, located);
  for (const auto& [fact, remedy] : located.notes) {
    if (note) note(fact, remedy);
  }
  return located;
}

Located locate_in(const Rules& rules, Record record, const ReadOptions& options,
                  const Notes& note) {
  record.fields[Record::game] = rules.name();
  return locate(
      record, options,
      {.named = [&](const std::string& /*name*/) { return SharedRules(SharedRules(), &rules); }},
      note);
}

}  // namespace plybase
