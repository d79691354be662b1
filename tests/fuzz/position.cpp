// Any text is refused, or is a possible position that reads back from its own digits.
#include "base/errors.h"
#include "notation/locate.h"
#include "notation/names.h"
#include "support.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace plybase;
  const auto [rules, text] = split_input(data, size);
  State state;
  try {
    state = locate_in(rules, Record::of("", std::string(text)), {}, {}).start;
  } catch (const InputError&) {
    return 0;
  }
  expect((state.position.mover & state.position.opponent) == 0 && !rules.why_impossible(state));
  expect(locate_in(rules, Record::of("", state_text(rules, state)), {}, {}).state == state);
  return 0;
}
