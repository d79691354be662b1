// One function for each family of games; catalog.cpp lists them.
#pragma once

#include <memory>
#include <set>
#include <string>

#include "games/graph_rules.h"
#include "games/rules.h"

namespace plybase {

// A name taken apart: FAMILY[NUMBER]-WIDTHxHEIGHT[-NUMBER][+OPTION...]. The catalog has checked
// that the size fits and that the options are the family's own.
struct GameSpec {
  std::string name;
  int width = 0;
  int height = 0;
  int number = 0;
  std::set<std::string> options;
  // In the place of a size, for a name that is just numbers: nim-3-4-5.
  std::vector<int> heaps;
};

std::unique_ptr<Game> make_othello(const GameSpec& spec);
std::unique_ptr<Game> make_mnk(const GameSpec& spec);
std::unique_ptr<Game> make_connect(const GameSpec& spec);
std::unique_ptr<Game> make_hex(const GameSpec& spec);
std::unique_ptr<Game> make_kalah(const GameSpec& spec);
std::unique_ptr<Game> make_dots(const GameSpec& spec);
std::unique_ptr<Game> make_breakthrough(const GameSpec& spec);
std::unique_ptr<Game> make_hexapawn(const GameSpec& spec);
std::unique_ptr<Game> make_nim(const GameSpec& spec);
std::unique_ptr<Game> make_tapatan(const GameSpec& name);
std::unique_ptr<Game> make_achi(const GameSpec& name);
std::unique_ptr<Game> make_teeko(const GameSpec& name);

}  // namespace plybase
