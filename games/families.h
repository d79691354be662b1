// One function for each family of games; catalog.cpp lists them.
#pragma once

#include <memory>
#include <set>
#include <string>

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
};

std::unique_ptr<Rules> make_othello(const GameSpec& spec);
std::unique_ptr<Rules> make_mnk(const GameSpec& spec);
std::unique_ptr<Rules> make_connect(const GameSpec& spec);

}  // namespace plybase
