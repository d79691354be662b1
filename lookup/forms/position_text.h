// A position as a user gave it, before any of it is read.
#pragma once

#include <string>

#include "games/notation/dialect.h"

namespace plybase {

// Each part is empty if not given.
struct PositionText {
  std::string game;
  std::string board;
  std::string side;
  std::string moves;
  Dialect dialect = Dialect::plybase;
};

}  // namespace plybase
