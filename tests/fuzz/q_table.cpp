// Any text after the beginning of a Q-table. The last byte picks its form.
#include <array>

#include "files.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace plybase;
  if (size < 2) return 0;
  const std::array<std::string, 3> heads = {
      "state,action,q\n", "state,q0,q1,q2,q3,q4,q5,q6,q7,q8\n", R"({"         ": )"};
  const auto [rules, text] = split_input(data, size - 1);
  check_policy(rules, heads[data[size - 1] % heads.size()] + std::string(text));
  return 0;
}
