// Any bytes are a bad block, or one whose classes can all be found and read.
#include "schema/block.h"

#include "base/text.h"
#include "schema/compression.h"
#include "support.h"

namespace plybase {
namespace {

void read_all(std::string_view data, const Rules& rules) {
  try {
    Block block(data, rules);
    for (std::size_t index = 0; index < block.size(); ++index) {
      expect(block.keys().find(block.keys().position(index)) == index);
      const Values values = block.values(index);
      expect(!values.random || (values.random->win >= 0 && values.random->loss >= 0));
    }
    block.content_hash();
  } catch (const BadBlock&) {
    return;
  }
}

}  // namespace
}  // namespace plybase

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace plybase;
  const auto [rules, text] = split_input(data, size);
  read_all(text, rules);

  // Mutations seldom survive zstd, so the input also serves as columns that we compress for it.
  const std::vector<std::string> columns = split(text, '\xEE');
  std::string block;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    block += i < 4 ? compress_frame(columns[i], Repeats::many) : columns[i];
  }
  read_all(block, rules);
  return 0;
}
