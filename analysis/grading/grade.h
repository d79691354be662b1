// What the grader finds out about an agent.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/estimate.h"
#include "analysis/grading/agent.h"
#include "analysis/sampler.h"
#include "base/json.h"
#include "base/progress.h"
#include "lookup/answer.h"

namespace plybase {

struct MistakeTotals {
  // Over the positions whose moves differ in win, draw or loss: the chance to worsen it.
  Estimate blunders;
  // Over the positions with two or more moves: the expected score given away.
  Estimate regret;
  // Over the won positions whose score-keeping moves differ in distance: the chance of one of those
  // that is not the quickest.
  Estimate slow_wins;
  // The won positions that are left out of that, since their distances were not found.
  std::uint64_t wins_without_distance = 0;
};

struct Mistake {
  State state;
  int stage = 0;
  double regret = 0;
  double blunder_chance = 0;
  // The move that adds most to the regret, and its chance.
  Choice played{};
  int played_score = 0;
  int score = 0;
  std::vector<Move> best;
  // Whether its moves differ in win, draw or loss.
  bool is_critical = false;
  // The chance that the reply was illegal, and only counts as such a move.
  double illegal_chance = 0;

  bool is_mostly_illegal() const { return illegal_chance > 0.5; }
};

struct ValueError {
  Estimate absolute;
  Estimate squared;
  // No error can be larger.
  double most = 0;
};

struct ValueErrors {
  // Whether the values were taken for scores, and not for outcomes from -1 to +1.
  bool are_scores = false;
  bool scale_is_guessed = false;
  ValueError minimax;
  ValueError random;
  // How many of the random-play values are estimates, and from how many playouts each.
  std::uint64_t estimated = 0;
  int playouts = 0;
  // The root mean square of their standard errors, over all the positions.
  double playout_error = 0;
};

struct Chances {
  double win = 0;
  double draw = 0;
  double loss = 0;
  // Of the three, if they come from sampled games.
  std::optional<std::array<Interval, 3>> intervals;
};

// How far the search for a refutation went.
struct SearchReach {
  enum End : std::uint8_t { found, exhausted, out_of_positions, out_of_time };

  // That the agent was asked about.
  std::uint64_t positions = 0;
  // Every line of so many moves was tried, in which the opponent gives nothing away and the agent
  // plays its likely moves.
  int depth = 0;
  End end = found;
};

struct SeatGrade {
  // The score of perfect play from this seat, unless it was not solved.
  std::optional<int> game_value;
  // None if no games were played.
  std::optional<Chances> vs_random;
  // Against the opponent that the request names.
  std::optional<Chances> vs_opponent;
  // None in a sample.
  std::optional<double> vs_best_response;
  // A whole game that ends below `game_value`, or empty.
  std::vector<Move> refutation;
  int refutation_score = 0;
  // The chance that the agent plays its part of it.
  double refutation_chance = 0;
  // It ends only where a position comes round again, or at the limit of a game that was played.
  bool refutation_is_endless = false;
  // The won positions from which the opponent can keep the game going for ever, although the agent
  // never gives the win away, and the first of them. None in a sample.
  std::optional<std::uint64_t> endless_wins;
  std::optional<State> first_endless_win;
  // These two are for a seat in which no game can end below `game_value`. The first is the length
  // of the longest defence, if it is known.
  std::optional<int> game_distance;
  std::vector<Move> shortest_loss;
  std::optional<SearchReach> search;

  // By how many moves `shortest_loss` falls short of the longest defence.
  std::optional<int> loses_sooner_by() const;
};

// How the positions that were asked about got their answer from a table.
struct Coverage {
  std::uint64_t listed = 0;
  std::uint64_t symmetric = 0;
  std::uint64_t missing = 0;
};

// Of a value: a result from -1 to +1, or a score such as a disc difference.
enum class ValueScale { outcome, score };

struct Sample {
  std::uint64_t positions = 0;
  // For each seat.
  std::uint64_t games = 0;
  std::uint64_t seed = 0;
  SampleBy by = SampleBy::position;
};

// Of all the positions, or of a group of them.
struct Figures {
  // Those that the agent was asked about.
  std::uint64_t positions = 0;
  // Those of them that are in none of the figures below.
  std::uint64_t unsolved = 0;
  // Over all of them: the chance of an illegal reply.
  Estimate illegal;
  MistakeTotals totals;

  // What a mean of figures from 0 to `most` would be at least and at most, were all solved.
  Interval bounds_of(const Estimate& figure, double most) const;
};

struct Grade : Figures {
  // By GivenPosition::group.
  std::map<std::uint32_t, Figures> groups;
  std::map<int, MistakeTotals> by_pieces;
  // Costliest first, one of each class.
  std::vector<Mistake> worst;
  std::optional<ValueErrors> value_errors;
  bool is_of_given_positions = false;
  // If so, the other seat's positions are in none of the figures.
  std::optional<Side> only_seat;
  // Those that the agent plays, unless the positions were given.
  std::map<Side, SeatGrade> seats;
  std::optional<Sample> sample;
  // For an agent that is a table.
  std::optional<Coverage> coverage;

  // Whether its positions stand for others.
  bool has_intervals() const { return sample || is_of_given_positions; }
};

struct GivenPosition {
  Turn turn;
  std::size_t row = 0;
  std::optional<std::uint32_t> group;
  // The caller's own number for it.
  std::size_t index = 0;
};

struct GradedPosition {
  const State& state;
  const Decision& decision;
  // Null unless the positions were given.
  const GivenPosition* given;
  // None if it was not solved. Where there is no choice, it has no scores.
  std::optional<Mistake> cost;
};

constexpr std::uint64_t max_positions_graded_whole = 1'000'000;

struct GradeRequest {
  // Over every position that can arise, if neither is given.
  std::optional<std::uint64_t> sample;
  std::optional<std::vector<GivenPosition>> positions;
  // What stands before the number of such a row in an error.
  std::string row_name = "row";
  std::optional<SampleBy> sample_by;
  // For each seat of a sample: the games, and the most positions of the search for a refutation.
  std::optional<std::uint64_t> games;
  std::optional<std::uint64_t> search;
  // Hears of each position in turn.
  std::function<void(const GradedPosition&)> on_graded;
  // Whom the agent plays, besides a random opponent, and whom it meets in a sample by play.
  Agent* opponent = nullptr;
  std::uint64_t seed = 1;
  // Guessed from the values, if not given.
  std::optional<ValueScale> value_scale;
  // For each random-play value that is not exact.
  std::optional<int> playouts;
  OnUnsolved on_unsolved = OnUnsolved::error;
};

// Throws LimitError for a whole game that is too large, or a position that cannot be solved.
Grade grade_agent(Oracle& oracle, Agent& agent, const GradeRequest& request, Progress& progress,
                  const Notes& note);

// Its two halves. A sample comes with games against a random opponent, and a search for a
// refutation.
Grade grade_whole(Oracle& oracle, Agent& agent, const GradeRequest& request, Progress& progress);
Grade grade_sample(Oracle& oracle, Agent& agent, const GradeRequest& request, Progress& progress);

// A value of the column by which given positions are grouped.
struct GroupName {
  std::uint32_t group = 0;
  std::string json;
  // For people.
  std::string text;
};

struct GradeReport {
  const Game& rules;
  // As the user named them.
  std::string agent;
  std::optional<std::string> opponent;
  Grade grade;
  std::optional<std::string> group_by;
  // Those that had a position to grade, in the order of their values.
  std::vector<GroupName> groups;
};

Json grade_json(const GradeReport& report);
Json item_json(const Game& rules, const GradedPosition& item);

}  // namespace plybase
