// A reviewed game as text and as JSON.
#pragma once

#include "analysis/review.h"
#include "base/json.h"

namespace plybase {

struct ReviewReport {
  Located game;
  // At least one.
  std::vector<ReviewedMove> moves;

  // The first player's score at the end of the game, or with perfect play from where it stops.
  std::optional<int> result() const;
  // "NAME (Black) against NAME (White)", or empty if the record does not tell.
  std::string players() const;
};

Json review_json(const ReviewReport& report);
std::string review_text(const ReviewReport& report);

}  // namespace plybase
