// A position as a user gave it, before any of it is read.
#pragma once

#include <optional>
#include <string>

#include "notation/dialects/dialect.h"

namespace plybase {

// Each part is empty if not given.
struct PositionText {
  std::string game;
  std::string board;
  std::string side;
  std::string moves;
  Dialect dialect = Dialect::plybase;
  // What a record of a game says of its end: Black's margin, and the komi.
  std::optional<double> stated_margin;
  double komi = 0;
};

}  // namespace plybase
