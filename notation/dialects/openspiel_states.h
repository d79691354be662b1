// The states of OpenSpiel's mancala, nim, breakthrough and dots_and_boxes, as they print
// themselves. Those of its hex are like ours.
#pragma once

#include "games/graph_rules.h"

namespace plybase {

struct PrintedState {
  Contents contents;
  std::optional<Side> to_move;
};

// Nothing if the text is not in that form.
std::optional<PrintedState> read_openspiel_state(const GraphRules& rules, std::string_view text);

}  // namespace plybase
