#include "notation/dialects/openspiel_states.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "notation/grammar/symbols.h"

namespace plybase {
namespace {

Contents numbers_in(std::string_view line) {
  Contents numbers;
  for (const std::string& word : words_of(line, " -"))
    numbers.push_back(integer_in(word, 0, UINT8_MAX));
  return numbers;
}

std::optional<Side> side_of_player(std::string_view player) {
  if (trim(player) != "0" && trim(player) != "1") return std::nullopt;
  return trim(player) == "0" ? Side::first : Side::second;
}

// -5-0-4-4-4-4-    The second player's houses, from its last to its first.
// 1-----------0    Its store, and the first player's.
// -0-2-6-6-6-6-
// Current player: 1
std::optional<PrintedState> read_mancala(const std::vector<std::string>& lines) {
  if (lines.size() < 3 || !trim(lines[0]).starts_with('-')) return std::nullopt;
  const Contents north = numbers_in(lines[0]);
  const Contents stores = numbers_in(lines[1]);
  PrintedState state{numbers_in(lines[2])};
  if (stores.size() != 2 || north.size() != state.contents.size()) return std::nullopt;
  state.contents.push_back(stores[1]);
  state.contents.insert(state.contents.end(), north.rbegin(), north.rend());
  state.contents.push_back(stores[0]);
  if (lines.size() > 3) state.to_move = side_of_player(split(lines[3], ':').back());
  return state;
}

// (1): 1 0 5 3
std::optional<PrintedState> read_nim(std::string_view text) {
  if (!text.starts_with('(') || text.find("):") != 2) return std::nullopt;
  return PrintedState{numbers_in(text.substr(4)), side_of_player(text.substr(1, 1))};
}

// Its rows are in our order, but numbered from the bottom.
std::optional<PrintedState> read_breakthrough(const std::vector<std::string>& lines, int height) {
  if (std::ssize(lines) != height + 1) return std::nullopt;
  PrintedState state;
  for (int row = 0; row < height; ++row) {
    const std::string_view line = trim(lines[row]);
    if (line.empty() || line[0] != '0' + height - row || !has_only(line.substr(1), ".bw"))
      return std::nullopt;
    for (const char cell : line.substr(1))
      state.contents.push_back(std::string_view(".bw").find(cell));
  }
  return state;
}

// Four letters and two lines to a box, in box-drawing characters.
std::optional<PrintedState> read_dots(const Look& look, std::string_view text) {
  if (!trim(text).starts_with("┌")) return std::nullopt;
  std::vector<std::vector<Letter>> lines;
  for (const std::string& line : split(text.substr(text.find("┌")), '\n'))
    lines.push_back(letters_of(line));
  while (lines.back().empty()) lines.pop_back();
  if (lines.size() != 2 * look.rows.size() - 1) return std::nullopt;
  if (std::ranges::find(lines[0], U'┐', &Letter::typed) - lines[0].begin() !=
      4 * (std::ssize(look.columns) - 1))
    return std::nullopt;
  PrintedState state;
  for (const CellLook& cell : look.cells) {
    const std::vector<Letter>& line = lines[std::lround(2 * cell.y)];
    const std::size_t column = std::lround(4 * cell.x);
    const char32_t letter = column < line.size() ? line[column].typed : U' ';
    state.contents.push_back(letter == U' ' ? 0 : letter == U'2' ? 2 : 1);
  }
  return state;
}

}  // namespace

std::optional<PrintedState> read_openspiel_state(const GraphRules& rules, std::string_view text) {
  const std::string& family = rules.traits().family;
  if (family == "kalah") return read_mancala(words_of(text, "\r\n"));
  if (family == "nim") return read_nim(trim(text));
  if (family == "dots") return read_dots(rules.look(), text);
  return rules.look().ground == Ground::chequers
             ? read_breakthrough(words_of(text, "\r\n"), rules.height())
             : std::nullopt;
}

}  // namespace plybase
