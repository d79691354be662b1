#include "analysis/grading/grade.h"

namespace plybase {

Grade grade_agent(Oracle& oracle, Agent& agent, const GradeRequest& request, Progress& progress,
                  const Notes& note) {
  Grade grade = (request.sample ? grade_sample : grade_whole)(oracle, agent, request, progress);
  progress.finish();
  if (const auto& errors = grade.value_errors; errors && errors->scale_is_guessed) {
    note(
        errors->are_scores
            ? "some of the agent's values reach 2 in size, so all were taken to be disc differences"
            : "the agent's values stay below 2 in size, so they were taken to be outcomes from -1 "
              "to +1",
        {errors->are_scores ? "`value-scale outcome` takes them for outcomes"
                            : "`value-scale score` takes them for disc differences"});
  }
  return grade;
}

}  // namespace plybase
