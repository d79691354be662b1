// A line game's title and rules in words.
#include <fmt/format.h>

#include <array>

#include "base/text.h"
#include "games/line_game.h"

namespace plybase {
namespace {

// More would bury the rest of a description.
constexpr std::size_t most_lines_named = 64;

std::string number_word(int number) {
  constexpr std::array words = {"One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight"};
  return number <= std::ssize(words) ? words[number - 1] : std::to_string(number);
}

std::string usual_title(const LineGameSpec& spec) {
  const std::string size = fmt::format("{}×{}", spec.width, spec.height);
  const int length = spec.run_length;
  if (!spec.definition.empty()) return spec.name + ", " + size;
  if (spec.falls && length == 4 && size == "7×6") return "Connect Four";
  if (spec.falls) return fmt::format("Connect {}, {}", number_word(length), size);
  if (length == 3 && size == "3×3") return "Tic-tac-toe";
  return fmt::format("{} in a row, {}", number_word(length), size);
}

std::string further_lines_words(const Geometry& board, const std::vector<Bits>& lines) {
  if (lines.size() > most_lines_named)
    return fmt::format("one of the {} sets that its rules file lists", with_commas(lines.size()));
  std::vector<std::string> sets;
  sets.reserve(lines.size());
  for (const Bits line : lines) sets.push_back(join(cell_names(board, line), " "));
  return "one of these sets: " + join(sets, "; ");
}

}  // namespace

std::string title_of(const LineGameSpec& spec) {
  return usual_title(spec) + (spec.wraps && spec.run_length != 0 ? ", wrapped" : "") +
         (spec.is_misere ? ", misère" : "");
}

std::string placement_words(const LineGameSpec& spec, const Geometry& board) {
  std::string text = fmt::format(
      "On a board {} wide and {} high, two players take turns to {}.", spec.width, spec.height,
      spec.falls ? "drop a piece into a column, where it takes the lowest free cell"
                 : "mark a free cell");
  if (spec.blocked == 0) return text;
  return text + fmt::format(" Nobody may take a blocked cell ({}){}.",
                            join(cell_names(board, spec.blocked), ", "),
                            spec.falls ? ", and a piece falls past one" : "");
}

std::string goal_words(std::string_view who, const LineGameSpec& spec, const Geometry& board,
                       const std::string& shapes) {
  std::vector<std::string> goals;
  if (spec.run_length != 0)
    goals.push_back(
        fmt::format("{} or more in a row, across, down or diagonally", spec.run_length));
  if (!spec.further_lines.empty())
    goals.push_back(
        shapes.empty() ? "all cells of " + further_lines_words(board, spec.further_lines) : shapes);
  std::string text = fmt::format(" {} {} by being the first to hold {}.", who,
                                 spec.is_misere ? "loses" : "wins", join(goals, ", or "));
  if (!spec.wraps || spec.run_length == 0) return text;
  return text + fmt::format(" A row runs on across {} edges.",
                            spec.falls ? "the left and right" : "all four");
}

std::string description_of(const LineGameSpec& spec, const Rules& rules) {
  const std::string text = placement_words(spec, rules.geometry());
  if (rules.lines().empty()) return text + " No line fits the board, so every game is a draw.";
  return text + goal_words("A player", spec, rules.geometry()) +
         " If the board fills up without that, the game is a draw.";
}

}  // namespace plybase
