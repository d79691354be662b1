// One description of every line game: mnk, connectK, and those of rules files.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "games/rules.h"

namespace plybase {

constexpr std::size_t max_lines = 4096;

struct LineGameSpec {
  std::string name;
  int width = 0;
  int height = 0;
  // Every straight run of so many cells is a line. 0 for none.
  int run_length = 0;
  std::vector<Bits> further_lines;
  Bits blocked = 0;
  bool falls = false;
  // Whether runs go on across the edges: all four, or only the sides where pieces fall.
  bool wraps = false;
  bool is_misere = false;
  // See Rules::definition().
  std::string definition;
};

// Lines that are shifts of one another, which can all be looked for at once.
struct LineShape {
  // Shifted so that the first is cell 0.
  Bits cells;
  Bits starts;
};

std::vector<LineShape> shapes_of(const std::vector<Bits>& lines);
// Sorted, and each just once.
std::vector<Bits> lines_of(const LineGameSpec& spec);
std::unique_ptr<Rules> make_line_game(const LineGameSpec& spec);

std::string title_of(const LineGameSpec& spec);
std::string description_of(const LineGameSpec& spec, const Rules& rules);
// Two of its sentences. `shapes` names the further lines, in the place of a list.
std::string placement_words(const LineGameSpec& spec, const Geometry& board);
std::string goal_words(std::string_view who, const LineGameSpec& spec, const Geometry& board,
                       const std::string& shapes = "");

}  // namespace plybase
