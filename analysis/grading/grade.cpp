#include "analysis/grading/grade.h"

#include <algorithm>

#include "analysis/grading/position_grader.h"

namespace plybase {
namespace {

Grade grade_positions(Oracle& oracle, Agent& agent, const GradeRequest& request,
                      Progress& progress) {
  std::vector<State> states = request.positions.value();
  std::erase_if(states,
                [&](const State& state) { return oracle.rules().placements(state.position) == 0; });
  if (states.empty()) throw InputError("none of the positions has a move to grade");
  PositionGrader grader(oracle, request.value_scale);
  for (std::size_t done = 0; done < states.size();) {
    const auto some =
        std::span(states).subspan(done, std::min(agent.batch_size(), states.size() - done));
    for (const Decision& decision : agent.decide_all(some)) {
      grader.add(states[done], decision, done);
      progress.update({"grading", ++done, states.size(), "positions"});
    }
  }
  return grader.result();
}

}  // namespace

Grade grade_agent(Oracle& oracle, Agent& agent, const GradeRequest& request, Progress& progress,
                  const Notes& note) {
  if (request.positions && (request.sample || request.opponent != nullptr)) {
    throw InputError(Remedy{"leave out `sample` and `opponent`"},
                     "given positions are graded as they are, with no games");
  }
  if (request.sample_by && !request.sample)
    throw InputError(Remedy{"give `sample`"}, "a way of sampling needs the sample's size");
  const auto method = request.positions ? grade_positions
                      : request.sample  ? grade_sample
                                        : grade_whole;
  Grade grade = method(oracle, agent, request, progress);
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
