// Any file is refused, or is a policy that plays legal moves with probabilities that add up to 1.
#include "query/agents/policy.h"

#include <cmath>

#include "base/errors.h"
#include "support.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace plybase;
  const auto [rules, text] = split_input(data, size);
  const Notes ignore = [](const std::string& /*fact*/, const Remedy& /*remedy*/) {};
  try {
    RecordReader records(LineReader::of_text(std::string(text), "input"), Dialect::plybase, ignore);
    double total = 0;
    for (const Choice& choice : Policy(rules, records, "input", Dialect::plybase, ignore)
                                    .decide(rules.start_state())
                                    .choices) {
      expect(rules.moves(rules.start()).contains(choice.move));
      total += choice.probability;
    }
    expect(std::abs(total - 1) < 1e-9);
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
