// Any file of GGF, PGN, JSON, printed boards or the like, in any dialect, is refused entry by entry
// or gives possible positions. The last byte picks the dialect.
#include "base/errors.h"
#include "lookup/locate.h"
#include "notation/stream/record_reader.h"
#include "support.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace plybase;
  if (size < 2) return 0;
  const auto [rules, text] = split_input(data, size - 1);
  const auto dialect = static_cast<Dialect>(data[size - 1] % (other_dialects.size() + 1));
  const Notes ignore = [](const std::string& /*fact*/, const Remedy& /*remedy*/) {};
  static Reader reader{Path()};
  try {
    RecordReader records(LineReader::of_text(std::string(text), "input"), dialect, ignore);
    while (const std::optional<Record> record = records.next()) {
      try {
        const Located located =
            locate(reader, *record, data[0] < 128 ? rules.name() : "", dialect, ignore);
        expect((located.state.position.mover & located.state.position.opponent) == 0);
        expect(!located.game->why_impossible(located.start));
      } catch (const InputError&) {
        continue;
      }
    }
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
