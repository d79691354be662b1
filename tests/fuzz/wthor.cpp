// Any bytes after the date of a WTHOR header.
#include "files.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace plybase;
  check_records("\x14\x1a\x01\x01" + std::string(data, data + size), {});
  return 0;
}
