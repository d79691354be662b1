// Random positions of a kind, such as wins in 7 with one right move.
#pragma once

#include "analysis/sampler.h"
#include "lookup/answer.h"

namespace plybase {

struct SampleFilter {
  std::optional<Range> pieces;
  std::optional<Range> distance;
  // The sign of the score.
  std::optional<int> result;
  // Just one move keeps the score.
  bool is_unique = false;
  // No class comes twice.
  bool is_distinct = false;

  bool needs_values() const { return distance || result || is_unique; }
  bool is_empty() const { return !needs_values() && !pieces && !is_distinct; }
};

struct SampleRequest {
  std::uint64_t count = 0;
  std::uint64_t seed = 1;
  std::optional<SampleBy> by;
  SampleFilter filter;
  OnUnsolved on_unsolved = OnUnsolved::error;
  bool wants_histories = false;
};

// Calls `take` for each position. If that throws OutOfTime, the position is one that was not
// solved. Throws LimitError, with what it met, once the filter has let nothing through for long.
void draw_sample(Oracle& oracle, const SampleRequest& request, Progress& progress,
                 const Notes& note, const std::function<void(const Turn&)>& take);

}  // namespace plybase
