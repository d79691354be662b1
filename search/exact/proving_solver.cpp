// Exact values from a prover's yes-or-no answers.
#include <algorithm>
#include <bit>
#include <system_error>
#include <thread>
#include <vector>

#include "search/exact/exact_solver.h"
#include "search/exact/tables.h"
#include "search/longest_draw.h"

namespace plybase {
namespace {

constexpr std::uint64_t growth_factor = 8;
constexpr int no_answer = INT32_MIN;

// The other threads on one question. They start only once it has proved to be a long one.
class Helpers {
 public:
  Helpers(Prover& prover, Position position, int threshold, BusyMarks* marks)
      : prover_(prover), position_(position), threshold_(threshold), marks_(marks) {}
  Helpers(const Helpers&) = delete;
  Helpers& operator=(const Helpers&) = delete;
  ~Helpers() { stop(); }

  int answer() const { return answer_; }

  void start(int count) {
    if (!threads_.empty()) return;
    must_stop_ = false;
    try {
      while (std::ssize(threads_) < count) threads_.emplace_back([this] { help(); });
    } catch (const std::system_error&) {
      // Fewer threads give the same values.
    }
  }

  void stop() {
    must_stop_ = true;
    threads_.clear();
  }

 private:
  void help() {
    Worker worker{0, marks_, [this] {
                    if (must_stop_) throw SearchStopped();
                  }};
    try {
      answer_ = prover_.test(position_, threshold_, worker);
    } catch (const SearchStopped&) {
      // Another thread was first.
    }
  }

  Prover& prover_;
  Position position_;
  int threshold_;
  BusyMarks* marks_;
  std::atomic<bool> must_stop_ = false;
  std::atomic<int> answer_ = no_answer;
  std::vector<std::jthread> threads_;
};

class ProvingSolver final : public ExactSolver {
 public:
  // While it grows, the table is there in two sizes.
  ProvingSolver(const Rules& rules, std::shared_ptr<Prover> prover, int threads,
                std::uint64_t memory)
      : rules_(rules),
        prover_(std::move(prover)),
        threads_(threads),
        most_table_bytes_(
            std::max(std::bit_floor(memory - memory / (growth_factor + 1)), least_table_bytes)),
        marks_(threads > 1 ? std::make_unique<BusyMarks>() : nullptr) {}

  // Each test moves one of two bounds, and is put just past the bound that moved last.
  Values solve(Position position, Detail detail, const StopCheck& should_stop) override {
    if (rules_.status(position) == Status::over)
      return Values::finished(rules_.final_score(position));
    const int empties = rules_.geometry().empties(position);
    int upper = outcome_of(rules_.max_score(), empties - 1);
    int lower = -upper;
    int aim = prover_->guess(position);
    while (score_of(lower) < score_of(upper)) {
      aim = std::clamp(aim, score_of(lower) + 1, score_of(upper));
      const int found = test(position, least_outcome(aim), should_stop);
      (found >= least_outcome(aim) ? lower : upper) = found;
      aim = score_of(found);
    }
    const int score = score_of(lower);
    if (detail == Detail::score) return {score, 0, std::nullopt, false};
    if (score == 0) return {0, draw_distance(position, should_stop), std::nullopt};
    // Most games of Othello fill the board, and most wins in a line do not.
    while (lower < upper) {
      int threshold = score > 0 ? lower + 1 : upper;
      if (rules_.max_score() == 1)
        threshold = score > 0 ? lower + 1 + (upper - lower) / 3 : upper - (upper - lower) / 3;
      const int found = test(position, threshold, should_stop);
      (found >= threshold ? lower : upper) = found;
    }
    return {score, empties - std::abs(lower) % outcome_unit, std::nullopt};
  }

  bool is_worth(Position position, const Values& values, const StopCheck& should_stop) override {
    const int empties = rules_.geometry().empties(position);
    const int above = values.has_distance ? outcome_of(values.score, empties - values.distance) + 1
                                          : least_outcome(values.score + 1);
    if (test(position, above, should_stop) >= above) return false;
    return values.score != 0 || !values.has_distance ||
           draw_distance(position, should_stop) == values.distance;
  }

  double least_seconds(Position position) const override {
    return prover_->least_seconds(rules_.geometry().empties(position));
  }

  std::unique_ptr<ExactSolver> sibling(int /*siblings*/) override {
    while (table_bytes_ < most_table_bytes_) grow_table();
    return std::make_unique<ProvingSolver>(rules_, prover_, 1, 0);
  }

  std::uint64_t work() const override { return nodes_; }

 private:
  static int score_of(int outcome) { return outcome / outcome_unit; }
  static int least_outcome(int score) {
    return score > 0 ? outcome_of(score, 0) : outcome_of(score - 1, 0) + 1;
  }

  int test(Position position, int threshold, const StopCheck& should_stop) {
    if (rules_.status(position) == Status::over)
      return outcome_of(rules_.final_score(position), rules_.geometry().empties(position));
    Helpers helpers(*prover_, position, threshold, marks_.get());
    Worker worker{0, marks_.get(), [&] {
                    if (helpers.answer() != no_answer || (should_stop && should_stop()))
                      throw SearchStopped();
                    nodes_ += Worker::nodes_per_pause * threads_;
                    if (table_is_crowded()) {
                      helpers.stop();
                      grow_table();
                    }
                    helpers.start(threads_ - 1);
                  }};
    try {
      if (table_is_crowded()) grow_table();
      const int found = prover_->test(position, threshold, worker);
      nodes_ += worker.nodes % Worker::nodes_per_pause;
      return found;
    } catch (const SearchStopped&) {
      if (helpers.answer() == no_answer) throw;
      return helpers.answer();
    }
  }

  // A small table stays in the processor's cache, and costs a quick lookup nothing to clear.
  bool table_is_crowded() const {
    return table_bytes_ < most_table_bytes_ && nodes_ > table_bytes_ / 8;
  }

  void grow_table() {
    std::uint64_t bytes = most_table_bytes_;
    while (bytes / growth_factor > 2 * table_bytes_) bytes /= growth_factor;
    prover_->grow_table(bytes);
    table_bytes_ = bytes;
  }

  int draw_distance(Position position, const StopCheck& should_stop) {
    // Without passes, only a full board is a draw.
    if (!rules_.has_passes()) return rules_.geometry().empties(position);
    return longest_draw(rules_, position,
                        [&](Position child) { return test(child, 1, should_stop) > 0; });
  }

  const Rules& rules_;
  std::shared_ptr<Prover> prover_;
  int threads_;
  std::uint64_t table_bytes_ = least_table_bytes;
  std::uint64_t most_table_bytes_;
  std::unique_ptr<BusyMarks> marks_;
  std::uint64_t nodes_ = 0;
};

}  // namespace

std::unique_ptr<ExactSolver> make_proving_solver(const Rules& rules, std::shared_ptr<Prover> prover,
                                                 int threads, std::uint64_t memory) {
  return std::make_unique<ProvingSolver>(rules, std::move(prover), threads, memory);
}

}  // namespace plybase
