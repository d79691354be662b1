#include "notation/named.h"

#include <algorithm>

#include "base/text.h"
#include "notation/grammar/grammar.h"
#include "notation/grammar/symbols.h"
#include "notation/graph_rules_notation.h"
#include "notation/names.h"
#include "notation/readings.h"
#include "notation/transcript.h"

namespace plybase {
namespace {

// What the text may stand for, the likeliest first.
std::vector<std::string> spellings_of(std::string_view text) {
  std::vector<std::string> spellings = {std::string(text)};
  std::string_view plain = trim(text);
  if (plain != text) spellings.emplace_back(plain);
  if (plain.starts_with('\'') && looks_like_formula(plain.substr(1)))
    spellings.emplace_back(plain.substr(1));
  // A spreadsheet or pandas may have written 2 as 2.0.
  if (plain.ends_with(".0") && parse_integer(plain.substr(0, plain.size() - 2)))
    spellings.emplace_back(plain.substr(0, plain.size() - 2));
  if (plain.starts_with('"')) {
    const auto inside = attempt([&] { return take_value(plain).str(); });
    if (inside && plain.empty()) spellings.push_back(*inside);
  }
  return spellings;
}

std::optional<State> find_board(const Game& game, std::string_view text) {
  for (const std::string& board : spellings_of(text)) {
    if (const std::optional<State> state = game.state_named(board)) return state;
  }
  return std::nullopt;
}

void check_side(const Game& game, const State& state, std::string_view text,
                const Dialect& dialect) {
  if (read_side(game, text, dialect).value_or(state.to_move) == state.to_move) return;
  throw InputError("in {} player {} is to move, not {}", quote(game.board_of(state)),
                   number(state.to_move), quote(text));
}

InputError no_such_move(const Game& game, const State& state, std::string_view text) {
  constexpr int most_listed = 20;
  const MoveList legal = game.moves(state);
  if (legal.empty()) return InputError("{} comes after the end of the game", quote(text));
  std::vector<std::string> names;
  for (int i = 0; i < std::min(legal.size(), most_listed); ++i)
    names.push_back(quote(game.move_name(legal[i])));
  return InputError("{} is not legal; the legal moves are {}{}", quote(text), join(names, ", "),
                    legal.size() > most_listed ? " and more" : "");
}

// A name with blanks may have come without its quotation marks. Returns how many words it has
// taken.
std::size_t take_move(const Game& game, const State& state, std::span<const std::string> words,
                      std::vector<Move>& moves) {
  constexpr std::size_t most_words = 16;
  std::size_t taken = 0;
  std::string name;
  for (std::size_t count = 1; count <= std::min(words.size(), most_words); ++count) {
    name += (count == 1 ? "" : " ") + words[count - 1];
    const std::optional<Move> move = find_named_move(game, state, name);
    if (!move) continue;
    if (std::exchange(taken, count) != 0) {
      throw AmbiguousInput("the move may be {}, or {}; write the moves as a JSON list",
                           quote(game.move_name(moves.back())), quote(name));
    }
    moves.push_back(*move);
  }
  return taken;
}

}  // namespace

std::optional<State> find_named_position(const Game& game, std::string_view text) {
  if (const GraphRules* rules = game.graph_rules())
    return attempt([&] { return read_board(*rules, text, "", "1", {}); });
  if (const std::optional<State> state = find_board(game, text)) return state;
  text = trim(text);
  if (!text.ends_with(" 1") && !text.ends_with(" 2")) return std::nullopt;
  const std::optional<State> state = find_board(game, text.substr(0, text.size() - 2));
  if (state) check_side(game, *state, text.substr(text.size() - 1), {});
  return state;
}

Located read_named_record(const SharedGame& game, const Record& record, const Dialect& dialect,
                          std::string_view usual_side) {
  Located located{game, game->start_state(), {}, game->start_state()};
  located.tags = record.tags;
  const auto play = [&](const std::string& text) {
    const std::vector<Move> moves = parse_named_moves(*game, located.state, text, dialect);
    located.moves.insert(located.moves.end(), moves.begin(), moves.end());
    located.state = replay(*game, located.state, moves);
  };
  const std::string& board = record[Record::board];
  const std::string& side =
      record[record[Record::to_move].empty() && game->graph_rules() != nullptr ? Record::player
                                                                               : Record::to_move];
  std::optional<State> named;
  if (!board.empty()) {
    named = game->graph_rules() != nullptr
                ? read_board(*game->graph_rules(), board, side, usual_side, dialect)
                : find_named_position(*game, board);
  }
  if (!board.empty() && !named) {
    throw InputError("{} has no position {}; a board is matched exactly, and the start is {}",
                     game->name(), quote(board), quote(game->board_of(located.start)));
  }
  // A board that a row's moves reach from the start is their end.
  const auto end_from = [&](const State& from) {
    return attempt([&] {
      return replay(*game, from, parse_named_moves(*game, from, record[Record::moves], dialect));
    });
  };
  const bool moves_lead_there =
      named && record.order != Record::Moves::follow_board && end_from(located.start) == named &&
      (record.order == Record::Moves::likely_lead_to_board || !end_from(*named));
  if (named && !moves_lead_there) located.start = located.state = *named;
  play(record[Record::moves]);
  check_side(*game, named.value_or(located.state), side, dialect);
  std::ranges::for_each(record.later_moves, play);
  return located;
}

std::vector<std::string> quotable_words(std::string_view text) {
  std::vector<std::string> words;
  while (!(text = trim(text)).empty()) {
    if (text.starts_with('"')) {
      words.push_back(take_value(text).str());
    } else {
      words.emplace_back(text.substr(0, text.find_first_of(" \t\r\n")));
      text.remove_prefix(words.back().size());
    }
  }
  return words;
}

std::optional<Move> find_named_move(const Game& game, const State& state, std::string_view text,
                                    const Dialect& dialect) {
  if (const GraphRules* rules = game.graph_rules())
    return find_typed_move(*rules, state, text, dialect);
  const MoveList legal = game.moves(state);
  for (const std::string& name : spellings_of(text)) {
    for (const Move move : legal) {
      if (game.move_name(move) == name) return move;
    }
  }
  return std::nullopt;
}

Move parse_named_move(const Game& game, const State& state, std::string_view text,
                      const Dialect& dialect) {
  if (const std::optional<Move> move = find_named_move(game, state, text, dialect)) return *move;
  throw no_such_move(game, state, text);
}

std::vector<Move> parse_named_moves(const Game& game, State state, std::string_view text,
                                    const Dialect& dialect) {
  std::vector<Move> moves;
  try {
    if (const GraphRules* rules = game.graph_rules()) {
      for (const std::string& word : typed_moves(*rules, text, dialect))
        state = game.play(state, moves.emplace_back(parse_named_move(game, state, word, dialect)));
      return moves;
    }
    std::vector<std::string> words =
        trim(text).starts_with("[\"") ? std::vector<std::string>() : quotable_words(text);
    if (trim(text).starts_with('[') && take_move(game, state, words, moves) == 0) {
      const TextTree list = parse_values(text);
      if (list.items.size() > 1) throw no_such_move(game, state, text);
      for (const TextTree& item : list.items[0].items) {
        moves.push_back(
            parse_named_move(game, state, item.is_leaf() ? item.str() : std::string(item.text)));
        state = game.play(state, moves.back());
      }
      return moves;
    }
    moves.clear();
    for (std::size_t at = 0; at < words.size();) {
      const std::size_t taken = take_move(game, state, std::span(words).subspan(at), moves);
      at += taken;
      if (taken != 0) {
        state = game.play(state, moves.back());
        continue;
      }
      // Commas may stand between the moves.
      const std::vector<std::string> parts = words_of(words[at], ",");
      if (parts == std::vector{words[at]}) throw no_such_move(game, state, words[at]);
      words.insert(words.erase(words.begin() + static_cast<std::ptrdiff_t>(at)), parts.begin(),
                   parts.end());
    }
  } catch (InputError& error) {
    error.prefix(fmt::format("move {}", moves.size() + 1));
    throw;
  }
  return moves;
}

}  // namespace plybase
