// Any file as a policy.
#include "files.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace plybase;
  const auto [rules, text] = split_input(data, size);
  check_policy(rules, std::string(text));
  return 0;
}
