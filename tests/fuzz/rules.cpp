// Any rules text is refused, or is a game that reads back from its normal form.
#include "base/errors.h"
#include "notation/rules_file.h"
#include "support.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace plybase;
  SharedGame game;
  try {
    game = game_of_text(R"({"name": "a", "width": 4, "height": 3,)" +
                        std::string(split_input(data, size).text));
  } catch (const InputError&) {
    return 0;
  }
  const SharedGame again = game_of_text(game->identity());
  expect(again->identity() == game->identity() && again->description() == game->description());
  expect(game->cell_rules() == nullptr ||
         again->cell_rules()->lines() == game->cell_rules()->lines());
  expect(!game->moves(game->start_state()).empty());
  return 0;
}
