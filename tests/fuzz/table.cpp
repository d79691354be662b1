// Any table with given roles. The last byte picks them.
#include <array>

#include "files.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace plybase;
  if (size < 2) return 0;
  constexpr std::array roles = {"cells",     "cells,-", "board,-",
                                "-,-,moves", "board,q", "to_move,cells,move,q"};
  const auto [rules, text] = split_input(data, size - 1);
  check_records(std::string(text), {{}, data[0] < 128 ? rules.name() : ""},
                parse_roles(roles[data[size - 1] % roles.size()]));
  return 0;
}
