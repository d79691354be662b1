// The Generic Game Format of the Othello servers: (;GM[Othello]BO[4 ---- -O*- -*O- ---- *]B[b1];)
#pragma once

#include <optional>
#include <string_view>

#include "notation/formats/position_text.h"

namespace plybase {

bool is_ggf(std::string_view text);
// The length of the first game, once a growing text holds all of it. It reads each byte once.
class EndOfGgf {
 public:
  std::optional<std::size_t> operator()(std::string_view text);

 private:
  std::size_t at_ = 0;
  bool is_in_value_ = false;
};
// One game. Throws InputError.
PositionText read_ggf(std::string_view text);

}  // namespace plybase
