// Any text is refused, or is a legal game.
#include "notation/transcript.h"

#include "base/errors.h"
#include "support.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace plybase;
  const auto [rules, text] = split_input(data, size);
  State state = rules.start_state();
  try {
    for (const Move move : parse_transcript(rules, state, text)) {
      expect(rules.moves(state.position).contains(move));
      state = rules.play(state, move);
    }
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
