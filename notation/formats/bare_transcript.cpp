// A game's moves alone, as in the XOT lists: f5d6c5
#include "notation/formats/format.h"
#include "notation/transcript.h"

namespace plybase {

Format transcript_format() {
  return {.detect = begins_with_move,
          .parse = [](std::string_view text, const Dialect& /*dialect*/) {
            Record game = Record::of("", "", "", std::string(text));
            game.game_hint = Record::GameHint::any_that_fits;
            return game;
          }};
}

}  // namespace plybase
