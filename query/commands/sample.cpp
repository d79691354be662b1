#include "analysis/lookahead.h"
#include "base/text.h"
#include "commands/commands.h"
#include "notation/names.h"
#include "query/commands/command.h"
#include "query/report/board_text.h"
#include "query/report/wording.h"

namespace plybase {

int run_sample(Request& request) {
  const int count = sample_size(request);
  const SharedGame game = request.game();
  const std::string title = game->title();
  const std::string description = game->description();
  sample(request, game, count, true, [&](const Turn& turn) {
    const Answer found = show(request, {.game = game, .state = turn.state});
    print(
        request,
        answer_json(*game, found, request.dialect())
            .set("lookahead", lookahead_of(*game, found.moves))
            .set("transcript", turn.history ? Json(moves_text(*game, *turn.history)) : Json())
            .set("text", without_ink(board_text(*game, turn.state)) + turn_line(*game, turn.state))
            .set("title", title)
            .set("description", description)
            .line());
    if (!request.oracle(game).has_all_positions()) flush_output();
  });
  return 0;
}

}  // namespace plybase
