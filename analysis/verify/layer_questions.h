// Looks many classes up in a layer at once, so that each page in its file is read only once.
#pragma once

#include "analysis/verify/paged_layer.h"

namespace plybase {

struct ClassQuestion {
  Position canonical;
  // Nothing if the layer lacks it. Otherwise the class is marked as reached.
  std::optional<Values> answer;
};

// Answers the question if its page is in memory, and returns whether it was. Safe on any thread.
bool try_to_answer(const PagedLayer& layer, ClassQuestion& question);
void answer_all(const PagedLayer& layer, const std::vector<ClassQuestion*>& questions);

}  // namespace plybase
