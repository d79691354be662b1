#include "notation/locate.h"

#include <utility>

#include "base/request_clock.h"
#include "notation/formats/format.h"
#include "notation/named.h"
#include "notation/readings.h"
#include "notation/transcript.h"

namespace plybase {
namespace {

// A board that has lost its leading zeros has no digit above 2, so it never passes for moves.
bool is_list_of_numbers(std::string_view text, const Dialect& dialect, const Rules& rules) {
  if (!has_only(text, "0123456789 \t,[]()")) return false;
  const bool has_high_digit = has_any(text, "3456789");
  if (!dialect.counts_actions && rules.pieces_fall() && has_high_digit &&
      (!has_any(text, "0") || text.starts_with('[') || dialect.count_from))
    return true;
  if (!dialect.counts_actions && !dialect.count_from) return false;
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
  record.put_moves_first(board);
  record.fields[Record::board].clear();
}

// Moves that came without a game are of the one likely game in which they are legal.
Located read_in_any_game(const Record& given, const ReadOptions& options,
                         const CandidateGames& games) {
  if (!given[Record::game].empty() || given.game_hint == Record::GameHint::none)
    return read_parts(given, options, games);
  const auto read_in = [&](const std::string& game) {
    Record record = given;
    record.fields[Record::game] = game;
    return read_parts(record, options, games);
  };
  const bool is_othello = given.game_hint == Record::GameHint::othello;
  const std::string usual = is_othello ? "" : games.usual()->name();
  std::vector<std::string> names = {"othello-8x8", "othello-4x4", "othello-6x6"};
  if (usual == "tictactoe" && fold(given[Record::moves]).find("b:") == std::string::npos)
    names.push_back(usual);
  // Any other than tic-tac-toe is the only game of the user's database.
  std::optional<Located> located;
  if (!is_othello && usual != "tictactoe") located = attempt([&] { return read_in(usual); });
  const auto two_games = [](const Located& one, const Located& other) {
    return AmbiguousInput(Remedy{"say which with `game`"}, "the moves may be of {}, or of {}",
                          one.game->name(), other.game->name());
  };
  if (!located) located = only_fit(names, read_in, two_games);
  if (!located) return read_in(is_othello ? names.front() : "");
  located->note("moves without a game were taken to be of " + located->game->name(),
                {"`game` picks another"});
  return *located;
}

std::optional<Located> try_with_side(Record record, const std::string& side,
                                     const ReadOptions& options, const CandidateGames& games) {
  record.fields[Record::to_move] = side;
  return attempt([&] { return read_in_any_game(record, options, games); });
}

// A column such as `player` is the side, unless it holds names.
Located read_with_side(const Record& record, const ReadOptions& options,
                       const CandidateGames& games) {
  const std::string player = record[Record::to_move].empty() ? record[Record::player] : "";
  if (!player.empty()) {
    if (std::optional<Located> located = try_with_side(record, player, options, games))
      return *located;
  }
  Located located = read_in_any_game(record, options, games);
  if (player.empty()) return located;
  if (side_named(player) != 0) {
    throw InputError(
        Remedy{"`columns` with - in its place passes the column over, as does another name for it"},
        "the player {} is not the side to move, so the column may have the player who moved last, "
        "or the data a fault",
        quote(player));
  }
  located.note("the column for the player holds no side, so it was passed over");
  return located;
}

// Where the board left the side open, a column of another name may have it.
void refuse_side_among_tags(const Record& record, const ReadOptions& options,
                            const CandidateGames& games, const Located& located) {
  for (const auto& [name, text] : located.tags) {
    if (text.size() > 16 || printable(text) != text || side_named(text) == 0) continue;
    if (try_with_side(record, text, options, games).value_or(located).state == located.state)
      continue;
    throw AmbiguousInput(Remedy{"name it to_move, or say what it is with `columns`"},
                         "the board leaves the side to move open, and the column {} may be that "
                         "side, or something else",
                         quote(name));
  }
}

// Entries name a rules file's game as answers do.
const std::string& game_meant(const Record& record, const ReadOptions& options,
                              const CandidateGames& games) {
  const std::string& own = record[Record::game];
  const bool has_own_rules = is_rules_path(options.game) || is_rules_text(options.game);
  return own.empty() || (has_own_rules && own == games.named(options.game)->name()) ? options.game
                                                                                    : own;
}

Located read_in_dialect(Record record, ReadOptions options, const CandidateGames& games) {
  std::string& game = record.fields[Record::game];
  game = game_meant(record, options, games);
  record.has_stated_game = !game.empty();
  if (game.empty() && record.own_game.empty() && options.dialect.game_of != nullptr) {
    if (const char* name = options.dialect.game_of(record)) game = name;
  }
  unwrap(record, options.dialect);
  if (!record.own_dialect.empty()) options.dialect = dialect_named(record.own_dialect);
  if (!game.empty()) take_moves_from_board(*games.with_cells(game), options.dialect, record);
  Tags tags = std::exchange(record.tags, {});
  Located located = read_with_side(record, options, games);
  located.tags = std::move(tags);
  if (located.side_is_guessed && !record.has_stated_columns)
    refuse_side_among_tags(record, options, games, located);
  return located;
}

std::optional<Located> try_in(const Dialect& dialect, const Record& record, ReadOptions options,
                              const CandidateGames& games) try {
  if (!dialect.resembles(record)) return std::nullopt;
  options.dialect.count_from = std::exchange(options.dialect, dialect).count_from;
  return read_in_dialect(record, options, games);
} catch (const InputError&) {
  return std::nullopt;
}

void refuse_other_readings(const Record& record, const ReadOptions& options,
                           const CandidateGames& games, Located& located) {
  for (const Dialect& dialect : other_dialects()) {
    const bool may_be_meant = dialect.doubt != nullptr && dialect.resembles(record);
    const char* doubt = may_be_meant ? dialect.doubt(record, located) : nullptr;
    if (doubt == nullptr) continue;
    Record named = record;
    named.fields[Record::game] = located.game->identity();
    if (try_in(dialect, named, options, games).value_or(located).state == located.state) continue;
    const std::string name = fmt::format("`dialect {}`", dialect.name);
    if (!dialect.departs_from_custom)
      throw AmbiguousInput(
          Remedy{"`dialect plybase` reads it the first way, and " + name + " the second"}, "{}",
          doubt);
    located.note(doubt, {name + " reads it the other way"});
  }
}

// Says what else the text may be.
void explain(InputError& error, const Record& record, const ReadOptions& options,
             const CandidateGames& games) {
  for (const Dialect& dialect :
       options.dialect.is_stated ? std::span<const Dialect>() : other_dialects()) {
    const std::optional<Located> reading = try_in(dialect, record, options, games);
    if (!reading) continue;
    error.advise({fmt::format("`dialect {}` would read it", dialect.name)});
    if (dialect.misleads != nullptr && dialect.misleads(record, *reading))
      throw WrongDialect(error);
    return;
  }
  if (record.may_be_row && dynamic_cast<const ImpossiblePosition*>(&error) == nullptr)
    error.advise({"if the line is a table's row, `columns ROLES` says what its columns are"});
}

// Null for any other game, whose own errors come with the reading.
SharedGame game_without_cells(const Record& record, const ReadOptions& options,
                              const CandidateGames& games) {
  const SharedGame game = attempt([&] {
                            const std::string& name = game_meant(record, options, games);
                            return name.empty() ? games.only_named() : games.named(name);
                          }).value_or(nullptr);
  return game && game->cell_rules() == nullptr ? game : nullptr;
}

}  // namespace

Located locate(const Record& record, const ReadOptions& options, const CandidateGames& games,
               const Notes& note) {
  if (record.error) throw InputError(*record.error);
  const RequestClock::Running timed;
  if (const SharedGame game = game_without_cells(record, options, games)) {
    Record named = record;
    const bool has_moves_for_board = game->graph_rules() != nullptr &&
                                     begins_with_move(record[Record::board]) &&
                                     !find_named_position(*game, record[Record::board]);
    if ((options.lines_are_games || has_moves_for_board) && record[Record::moves].empty())
      std::swap(named.fields[Record::board], named.fields[Record::moves]);
    return read_named_record(game, named, options.dialect, options.to_move);
  }
  Located located;
  try {
    located = read_in_dialect(record, options, games);
  } catch (const AmbiguousInput&) {
    throw;
  } catch (InputError& error) {
    explain(error, record, options, games);
    throw;
  }
  if (!options.dialect.is_stated) refuse_other_readings(record, options, games, located);
  for (const auto& [fact, remedy] : located.notes) {
    if (note) note(fact, remedy);
  }
  return located;
}

Located locate_in(const Game& game, Record record, const ReadOptions& options, const Notes& note) {
  record.fields[Record::game] = game.name();
  return locate(
      record, options,
      {.named = [&](const std::string& /*name*/) { return SharedGame(SharedGame(), &game); }},
      note);
}

}  // namespace plybase
