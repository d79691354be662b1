#include "analysis/grading/refutation.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <tuple>

#include "analysis/grading/lines.h"
#include "analysis/grading/sparring.h"
#include "base/units.h"

namespace plybase {
namespace {

using TimePoint = std::chrono::steady_clock::time_point;

constexpr std::uint64_t usual_positions = 100'000;
// Of the time for one position.
constexpr double usual_share_of_time = 0.5;
// An agent that always gives one move shows a rare fault only to one who asks everywhere. It gets
// longer, until all lines of this depth and so many positions are tried.
constexpr int thorough_depth = 7;
constexpr std::uint64_t thorough_positions = 5000;
constexpr double thorough_share_of_time = 5;
// Where no line can be judged, there are only games.
constexpr int most_blind_games = 50;

bool shows_fault(const SeatGrade& seat) {
  return !seat.refutation.empty() ||
         (!seat.shortest_loss.empty() && seat.loses_sooner_by().value_or(1) > 0);
}

// Four questions in five go to the lines, which find an early fault however rare, and the fifth to
// whole games against the sparring partner, which find a late one. It is itself that partner.
class RefutationSearch final : private Agent {
 public:
  RefutationSearch(Oracle& oracle, Agent& agent, Side side, const GradeRequest& request,
                   SeatGrade& seat)
      : oracle_(oracle),
        rules_(oracle.rules()),
        agent_(agent),
        side_(side),
        stated_positions_(request.search),
        seat_(seat),
        random_(request.seed),
        lines_(rules_.start_state()) {}

  SearchReach run(Progress& progress) {
    SearchReach::End end = SearchReach::out_of_time;
    try {
      end = search(progress);
    } catch (const OutOfTime&) {
      // One hard position has used up what was left.
    }
    if (slip_ && !shows_fault(seat_)) punish(slip_->line, slip_->choice);
    return {asked_, lines_.depth_covered(), shows_fault(seat_) ? SearchReach::found : end};
  }

 private:
  // An error that the agent is unlikely to make. It counts only if no other turns up.
  struct Slip {
    std::uint32_t line;
    Choice choice;
    // Against the agent's likeliest move there.
    double odds;
  };

  bool can_judge() const {
    return seat_.game_value && (seat_.game_value > -rules_.max_score() || seat_.game_distance);
  }

  SearchReach::End search(Progress& progress) {
    std::uint64_t most = stated_positions_.value_or(usual_positions);
    for (int games = 0;;) {
      // Once it has a game, it looks a little further for a shorter one.
      if (shows_fault(seat_))
        most = std::min(most, asked_ + (oracle_.has_all_positions() ? 5000 : 100));
      if (can_judge() && lines_.empty() && waiting_.empty()) return SearchReach::exhausted;
      if (asked_ >= most || lines_.is_full() || (!can_judge() && games == most_blind_games) ||
          (slip_ && static_cast<double>(asked_) * slip_->odds >= 1))
        return SearchReach::out_of_positions;
      if (seconds_left() <= 0) return SearchReach::out_of_time;
      progress.update({"searching for a game that beats it", asked_, most, "positions"});
      // Batches grow slowly, so that a slow agent keeps the time.
      const auto batch =
          std::min<std::uint64_t>({agent_.batch_size(), 1 + asked_ / 8, most - asked_});
      if (can_judge() && 5 * (asked_in_games_ + rules_.last_stage() / 2) >= asked_) {
        follow_lines(batch);
      } else {
        const std::uint64_t count = can_judge() ? 1 + batch / max_cells : 1;
        // A game may end before the agent has a move.
        asked_in_games_ += std::max(play({}, 1, count), count);
        games += static_cast<int>(count);
      }
    }
  }

  double seconds_left() const {
    if (stated_positions_ || is_punishing_) return INFINITY;
    const bool gets_longer =
        can_judge() && is_single_minded_ && !shows_fault(seat_) &&
        (lines_.depth_covered() < thorough_depth || asked_ < thorough_positions);
    return RequestClock::current().allowed_seconds() *
               (gets_longer ? thorough_share_of_time : usual_share_of_time) -
           seconds_since(start_);
  }

  Decision decide(const Turn& turn) override {
    const RequestClock::Watch limit = time_limit(seconds_left());
    return sparring_move(oracle_, turn.state, seat_.game_value.has_value());
  }

  // Returns how often the agent was asked.
  std::uint64_t play(const std::vector<Move>& opening, double chance, std::size_t count) {
    const std::uint64_t before = asked_;
    for (PlayedGame& game :
         play_games(rules_, &agent_, this, std::vector(count, side_), random_, opening)) {
      asked_ += game.turns.size();
      game.chance *= chance;
      keep_if_telling(rules_, game, seat_);
    }
    return asked_ - before;
  }

  // An error that was found is played out, however late it is.
  void punish(std::uint32_t line, Choice error) {
    std::vector<Move> opening = lines_.moves_to(line);
    opening.push_back(error.move);
    is_punishing_ = true;
    try {
      play(opening, lines_[line].chance * error.probability, 1);
    } catch (const OutOfTime&) {
      has_unsolved_error_ = true;
    }
    is_punishing_ = false;
  }

  void follow_lines(std::size_t batch) {
    while (waiting_.size() < batch && !lines_.empty()) open(lines_.pop());
    std::vector<Turn> turns;
    for (std::size_t i = 0; i < std::min(batch, waiting_.size()); ++i)
      turns.push_back({lines_[waiting_[i]].state, lines_.moves_to(waiting_[i])});
    if (turns.empty()) return;
    asked_ += turns.size();
    for (Decision& decision : agent_.decide_all(turns)) {
      follow_decision(waiting_.front(), std::move(decision.choices));
      if (has_unsolved_error_) throw OutOfTime("an error could not be played out in time");
      lines_.finish(waiting_.front());
      waiting_.pop_front();
    }
  }

  bool asks_agent(const State& state) const {
    return state.to_move == side_ && rules_.status(state) == Status::playing;
  }

  // Whether a game through here may be shorter than the one in hand.
  bool is_of_use(const Lines::Line& line) const {
    const std::vector<Move>& game =
        seat_.refutation.empty() ? seat_.shortest_loss : seat_.refutation;
    return !shows_fault(seat_) || line.depth + 1 < moves_without_passes(game);
  }

  void open(std::uint32_t index) {
    const Lines::Line& line = lines_[index];
    if (asks_agent(line.state) && is_of_use(line)) return waiting_.push_back(index);
    if (rules_.status(line.state) == Status::over) {
      keep_if_telling(rules_,
                      {side_,
                       lines_.moves_to(index),
                       {},
                       rules_.final_score_for(side_, line.state),
                       line.chance},
                      seat_);
    } else if (is_of_use(line)) {
      const RequestClock::Watch limit = time_limit(seconds_left());
      const int score = view_sign(side_, line.state.to_move) * seat_.game_value.value();
      const auto replies = steer(oracle_, line.state, sound_moves(oracle_, line.state, score));
      for (const SteeredMove& reply : replies) {
        const auto detours =
            std::ranges::find(replies, reply.rank, &SteeredMove::rank) - replies.begin();
        const auto child =
            extend(index, {reply.move, 1}, replies.size(), static_cast<int>(detours));
        // The agent is asked at once, or a whole layer of the opponent's moves would wait.
        if (child) asks_agent(lines_[*child].state) ? open(*child) : lines_.push(*child);
      }
    }
    lines_.finish(index);
  }

  std::optional<std::uint32_t> extend(std::uint32_t index, Choice choice, std::size_t one_in,
                                      int detours) {
    const Lines::Line& line = lines_[index];
    return lines_.add({rules_.play(line.state, choice.move), index, choice.move,
                       line.depth + (choice.move == pass_move ? 0 : 1),
                       line.rarity + std::log(static_cast<double>(one_in)), line.detours + detours,
                       line.chance * choice.probability});
  }

  // Neither side has given anything away on a line, so it is worth what the start is.
  bool errs(const Lines::Line& line, Move move) const {
    const RequestClock::Watch limit = time_limit(seconds_left());
    const Values worth{seat_.game_value.value(),
                       seat_.game_distance.value_or(line.depth) - line.depth, std::nullopt,
                       seat_.game_distance.has_value()};
    return !oracle_.is_worth(line.state, move, worth);
  }

  // A likely move has at least half the chance of the likeliest.
  void follow_decision(std::uint32_t index, std::vector<Choice> choices) {
    std::erase_if(choices, [](const Choice& choice) { return choice.probability == 0; });
    std::ranges::stable_sort(choices, std::greater(), &Choice::probability);
    is_single_minded_ = is_single_minded_ && choices.size() == 1;
    const auto odds_of = [&](const Choice& choice) {
      return choice.probability / choices[0].probability;
    };
    const auto is_likely = [&](const Choice& choice) { return odds_of(choice) >= 0.5; };
    const std::size_t likely = std::ranges::count_if(choices, is_likely);
    for (const Choice& choice : choices) {
      if (!is_of_use(lines_[index])) return;
      if (!is_likely(choice)) {
        const bool is_news = !shows_fault(seat_) && (!slip_ || odds_of(choice) > 2 * slip_->odds);
        if (is_news && errs(lines_[index], choice.move)) slip_ = {index, choice, odds_of(choice)};
      } else if (errs(lines_[index], choice.move)) {
        if (may_punish()) punish(index, choice);
      } else if (const auto child =
                     extend(index, choice, &choice == choices.data() ? 1 : likely, 0)) {
        lines_.push(*child);
      }
    }
  }

  // Perfect play to the end may take seconds.
  bool may_punish() {
    constexpr int most_games_solved = 3;
    return oracle_.has_all_positions() || punished_++ < most_games_solved || !shows_fault(seat_);
  }

  Oracle& oracle_;
  const Game& rules_;
  Agent& agent_;
  Side side_;
  std::optional<std::uint64_t> stated_positions_;
  SeatGrade& seat_;
  std::mt19937_64 random_;
  TimePoint start_ = std::chrono::steady_clock::now();
  Lines lines_;
  // Those that the agent is yet to be asked about.
  std::deque<std::uint32_t> waiting_;
  std::optional<Slip> slip_;
  std::uint64_t asked_ = 0;
  std::uint64_t asked_in_games_ = 0;
  int punished_ = 0;
  bool is_single_minded_ = true;
  bool is_punishing_ = false;
  bool has_unsolved_error_ = false;
};

}  // namespace

void keep_if_telling(const Game& rules, const PlayedGame& game, SeatGrade& seat) {
  const int length = moves_without_passes(game.moves);
  if (seat.game_value.value_or(-rules.max_score()) == -rules.max_score()) {
    const bool is_lost = seat.game_value ? game.score == *seat.game_value : game.score < 0;
    if (is_lost &&
        (seat.shortest_loss.empty() || length < moves_without_passes(seat.shortest_loss)))
      seat.shortest_loss = game.moves;
    return;
  }
  if (game.score >= seat.game_value ||
      (!seat.refutation.empty() && std::tuple(length, game.score, -game.chance) >=
                                       std::tuple(moves_without_passes(seat.refutation),
                                                  seat.refutation_score, -seat.refutation_chance)))
    return;
  seat.refutation = game.moves;
  seat.refutation_score = game.score;
  seat.refutation_chance = game.chance;
  seat.refutation_is_endless = game.is_endless;
}

void search_for_refutation(Oracle& oracle, Agent& agent, Side side, const GradeRequest& request,
                           SeatGrade& seat, Progress& progress) {
  seat.search = RefutationSearch(oracle, agent, side, request, seat).run(progress);
}

}  // namespace plybase
