// Any file of GGF, PGN, JSON, printed boards or the like. The last byte picks the dialect.
#include "files.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace plybase;
  if (size < 2) return 0;
  const auto [rules, text] = split_input(data, size - 1);
  const std::size_t pick = data[size - 1] % (other_dialects().size() + 1);
  check_records(std::string(text), {pick == 0 ? Dialect() : other_dialects()[pick - 1],
                                    data[0] < 128 ? rules.name() : ""});
  return 0;
}
