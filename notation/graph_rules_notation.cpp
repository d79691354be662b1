#include "notation/graph_rules_notation.h"

#include <algorithm>

#include "base/text.h"
#include "notation/board/board_scan.h"
#include "notation/dialects/openspiel_states.h"
#include "notation/grammar/symbols.h"
#include "notation/names.h"
#include "notation/readings.h"

namespace plybase {
namespace {

// What may stand between the numbers of any board.
constexpr std::string_view gaps = " \t\r\n,;/|[]()'\"";
constexpr std::string_view decimal_digits = "0123456789";

// A diagram's line of columns, and the number before each of its rows.
std::string without_coordinates(const Look& look, const std::string& text) {
  std::vector<std::string> lines = words_of(text, "\r\n");
  const std::size_t headers = std::erase_if(lines, [&](const std::string& line) {
    return join(words_of(line), "") == join(look.columns, "");
  });
  if (headers == 0 || lines.size() < look.rows.size()) return text;
  for (std::size_t row = 0; row < look.rows.size(); ++row) {
    const std::string_view line = trim(lines[row]);
    if (!line.starts_with(look.rows[row]))
      throw InputError("row {} of the diagram does not begin with that number", row + 1);
    lines[row] = line.substr(look.rows[row].size());
  }
  return join(lines, "\n");
}

Contents counts_in(const GraphRules& rules, const std::string& text) {
  std::vector<std::string> words = words_of(text, gaps);
  Contents counts;
  for (const std::string& word : words) {
    const std::optional<double> count = parse_real(word);
    if (!count || *count < 0 || *count > UINT8_MAX || *count != static_cast<int>(*count)) {
      throw InputError("{} is not a count; a board of {} is written as {}", quote(word),
                       rules.name(), rules.board_of(rules.start_state()));
    }
    counts.push_back(static_cast<std::uint8_t>(*count));
  }
  return counts;
}

Contents contents_in(const GraphRules& rules, const std::string& text) {
  return rules.traits().separator.empty() ? marks_in(rules.look(), text) : counts_in(rules, text);
}

// In lower case, and with one dash for whatever joins its parts.
std::string plain_move(std::string_view text) {
  std::string plain;
  for (const char letter : fold(trim(text))) {
    const bool follows_digit = !plain.empty() && has_any(decimal_digits, {&plain.back(), 1});
    if (follows_digit && (has_any("-x:> ", {&letter, 1}) || (letter >= 'a' && letter <= 'z')))
      plain += '-';
    if (!has_any("-:> !?*+#", {&letter, 1}) && (letter != 'x' || !follows_digit)) plain += letter;
  }
  return plain.empty() || text.starts_with('-') ? std::string(text) : plain;
}

}  // namespace

Contents marks_in(const Look& look, std::string_view text) {
  const std::string marks = fold(std::string{look.sides[0].mark, look.sides[1].mark});
  const std::string cells = without_coordinates(look, fold(text));
  Contents contents;
  for (std::size_t at = 0; at < cells.size(); ++at) {
    const char letter = cells[at];
    const std::size_t side = marks.find(letter);
    if (gaps.find(letter) != std::string_view::npos) continue;
    if (side != std::string::npos) {
      const bool has_age =
          look.shows_ages && at + 1 < cells.size() && cells[at + 1] >= '1' && cells[at + 1] <= '9';
      contents.push_back(side + 1 + (has_age ? 2 * (cells[++at] - '1') : 0));
    } else if (has_any(decimal_digits, {&letter, 1}) || has_any(".-_#", {&letter, 1})) {
      contents.push_back(letter >= '0' && letter <= '9' ? letter - '0' : 0);
    } else {
      throw InputError("{} is not a cell; use digits, or {}, {} and . for an empty one",
                       quote(to_utf8(letters_of(cells.substr(at))[0].typed)), marks[0], marks[1]);
    }
  }
  return contents;
}

std::optional<Side> read_side(const Game& game, std::string_view text, const Dialect& dialect) {
  const std::string word = fold(trim(text));
  if (word.empty() || (dialect.is_no_side != nullptr && dialect.is_no_side(word)))
    return std::nullopt;
  const int first = dialect.counts_sides_from_zero ? 0 : 1;
  for (const Side side : {Side::first, Side::second}) {
    const SideLook& look = game.look().side(side);
    if (parse_real(word) == first + number(side) - 1 || word == seat_name(side) ||
        word == fold(look.name) || (look.mark != 0 && word == fold({&look.mark, 1})))
      return side;
  }
  throw InputError("{} is not a side; use {} or {}", quote(text), first, first + 1);
}

State read_board(const GraphRules& rules, std::string_view text, std::string_view side,
                 std::string_view usual_side, const Dialect& dialect) {
  if (text.size() > max_position_bytes)
    throw LimitError("the position is longer than the limit of {} bytes", max_position_bytes);
  std::optional<Side> to_move = read_side(rules, side, dialect);
  const auto take_side = [&](std::optional<Side> stated) {
    if (to_move && stated && to_move != stated)
      throw InputError("the side to move is given twice, in different ways");
    if (stated) to_move = stated;
  };
  const auto read = [&](std::string_view some) {
    const std::optional<PrintedState> printed =
        dialect.counts_sides_from_zero ? read_openspiel_state(rules, some) : std::nullopt;
    if (printed) take_side(printed->to_move);
    return printed ? printed->contents : contents_in(rules, fold(some));
  };
  std::optional<Contents> contents = attempt([&] { return read(text); });
  // Only a word that stands apart is the side, so that one cell too many is not taken for it.
  if (const std::size_t gap = trim(text).find_last_of(" \t\n");
      gap != std::string::npos &&
      contents.value_or(Contents()).size() != rules.look().cells.size()) {
    const std::string_view rest = trim(trim(text).substr(0, gap));
    const auto shorter = attempt([&] { return read(rest); });
    const bool stands_apart = !rules.traits().separator.empty() || trim(text)[gap] == '\n' ||
                              !has_any(rest.substr(rest.find_last_of("])\n") + 1), " \t") ||
                              has_any(rest, "\n");
    if (shorter && shorter->size() == rules.look().cells.size() && stands_apart &&
        !rest.ends_with(',')) {
      take_side(read_side(rules, trim(text).substr(gap), dialect));
      contents = shorter;
    }
  }
  if (!contents && !dialect.is_stated &&
      attempt([&] { return read_openspiel_state(rules, text).has_value(); }).value_or(false))
    throw InputError(Remedy{"`dialect openspiel` would read it"},
                     "the board is not written as {} is", rules.board_of(rules.start_state()));
  if (!contents) contents = read(text);
  try {
    const State state = rules.checked_state(*contents, to_move);
    if (to_move || usual_side.empty()) return state;
    return attempt([&] {
             return rules.checked_state(*contents, read_side(rules, usual_side, dialect));
           })
        .value_or(state);
  } catch (const AmbiguousInput&) {
    if (usual_side.empty()) throw;
    return rules.checked_state(*contents, read_side(rules, usual_side, dialect));
  }
}

std::optional<Move> find_typed_move(const GraphRules& rules, const State& state,
                                    std::string_view text, const Dialect& dialect) {
  std::string plain = plain_move(trim(text));
  const std::optional<double> real = parse_real(fold(trim(text)));
  if (real && *real >= 0 && *real < INT16_MAX && *real == static_cast<int>(*real)) {
    const auto typed = static_cast<int>(*real);
    if (!rules.look().numbers_its_moves() || (dialect.counts_actions && !dialect.count_from))
      return dialect.counts_actions || dialect.count_from
                 ? rules.move_of(state, typed - dialect.first_number())
                 : std::nullopt;
    // The second player's actions are no house's number.
    if (!dialect.count_from && rules.move_of(state, typed)) return rules.move_of(state, typed);
    plain = std::to_string(typed + 1 - dialect.count_from.value_or(1));
  }
  std::vector<std::string> ends = split(plain, '-');
  if (rules.look().ground == Ground::dots && ends.size() == 2 && ends[1] < ends[0] &&
      ends[1].size() <= ends[0].size())
    plain = ends[1] + "-" + ends[0];
  for (const Move move : rules.moves(state)) {
    if (replace_all(rules.move_name(move), ":", "-") == plain) return move;
  }
  return std::nullopt;
}

std::vector<std::string> typed_moves(const GraphRules& rules, std::string_view text,
                                     const Dialect& dialect) {
  std::vector<std::string> words;
  for (std::string word : words_of(fold(text), gaps)) {
    // A move's number.
    const std::size_t dot = word.find_last_of('.');
    if (dot != std::string::npos && !word.ends_with(".0") &&
        has_only(word.substr(0, dot), "0123456789."))
      word.erase(0, dot + 1);
    // Moves of one part may be run together.
    std::vector<std::string> parts = {word};
    if (rules.look().numbers_its_moves() && has_only(word, decimal_digits) &&
        !dialect.counts_actions && !has_any(trim(text), gaps)) {
      parts.clear();
      for (const char digit : word) parts.push_back({digit});
    } else if (!has_any(word, "-:x>") && rules.actions() == std::ssize(rules.look().cells) &&
               !rules.look().numbers_its_moves()) {
      parts = split(plain_move(word), '-');
    }
    std::ranges::copy_if(parts, std::back_inserter(words),
                         [](const std::string& part) { return !part.empty(); });
  }
  return words;
}

}  // namespace plybase
