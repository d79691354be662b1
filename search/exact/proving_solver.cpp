// Exact values from a prover's yes-or-no answers.
#include <algorithm>
#include <cmath>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "search/exact/exact_solver.h"
#include "search/exact/table_size.h"
#include "search/longest_draw.h"

namespace plybase {
namespace {

constexpr int no_answer = INT32_MIN;

// Ends one thread's search when another has the answer, or when a trial has had its share.
struct Settled : std::exception {};

// The other threads on one question. They start only once it looks like a long one.
class Helpers {
 public:
  Helpers(Prover& prover, Position position, int threshold, BusyMarks* marks)
      : prover_(prover), position_(position), threshold_(threshold), marks_(marks) {}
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
  void help() try {
    RecentTable recent;
    Worker worker{recent, marks_, [this] {
                    if (must_stop_) throw Settled();
                  }};
    answer_ = prover_.null_window_search(position_, threshold_, worker);
  } catch (const Settled&) {
    // Another thread was first.
  } catch (const std::bad_alloc&) {
    // The others do without this one.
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
  ProvingSolver(const Rules& rules, std::shared_ptr<Prover> prover,
                std::shared_ptr<TableSize> table_size, int threads)
      : rules_(rules),
        prover_(std::move(prover)),
        table_size_(std::move(table_size)),
        threads_(threads_claim_.resize_for_threads(threads)),
        marks_(threads_ > 1 ? std::make_unique<BusyMarks>() : nullptr) {}

  // MTD(f): each null-window search moves one of two bounds, and is put just past the bound that
  // moved last. Both are always true bounds, so the value is exact where they meet.
  Values solve(Position position, Detail detail) override {
    if (rules_.status(position) == Status::over)
      return Values::finished(rules_.final_score(position));
    const int empties = rules_.geometry().empties(position);
    int upper = outcome_of(rules_.max_score(), empties - 1);
    int lower = -upper;
    look_for_short_wins(position, lower, upper);
    int aim = between_scores(prover_->guess(position));
    while (score_of(lower) < score_of(upper)) {
      aim = std::clamp(aim, score_of(lower) + 1, score_of(upper));
      const int found = null_window_search(position, least_outcome(aim));
      (found >= least_outcome(aim) ? lower : upper) = found;
      aim = between_scores(score_of(found) + (found >= least_outcome(aim) ? 1 : -1));
    }
    const int score = score_of(lower);
    if (detail == Detail::score) return {score, 0, std::nullopt, false};
    if (score == 0) return {0, draw_distance(position), std::nullopt};
    // Most games of Othello fill the board, and most wins in a line do not.
    while (lower < upper) {
      int threshold = score > 0 ? lower + 1 : upper;
      if (!rules_.wins_have_margins())
        threshold = score > 0 ? lower + 1 + (upper - lower) / 3 : upper - (upper - lower) / 3;
      const int found = null_window_search(position, threshold);
      (found >= threshold ? lower : upper) = found;
    }
    return {score, empties - std::abs(lower) % outcome_unit, std::nullopt};
  }

  bool is_worth(Position position, const Values& values) override {
    const int empties = rules_.geometry().empties(position);
    const int above = values.has_distance ? outcome_of(values.score, empties - values.distance) + 1
                                          : least_outcome(values.score + 1);
    if (null_window_search(position, above) >= above) return false;
    return values.score != 0 || !values.has_distance || draw_distance(position) == values.distance;
  }

  bool may_end_within(Position position, int score, int distance) override {
    const int win = outcome_of(1, std::max(rules_.geometry().empties(position) - distance, 0));
    return score > 0 ? null_window_search(position, win) >= win
                     : null_window_search(position, 1 - win) <= -win;
  }

  double least_seconds(Position position) const override {
    return prover_->least_seconds(rules_.geometry().empties(position));
  }

  // The search has yet to climb from the largest subtree that it has finished to its root, and each
  // step up takes a few times as long as all before it. That factor falls to 1 as the margin in
  // question nears the whole board, since a few stable discs then settle a node.
  bool is_hopeless(double seconds) const override {
    constexpr int least_steps = 8;
    constexpr double doubt = 4;
    if (search_.worker == nullptr) return false;
    const int steps = search_.empties - search_.worker->most_empties_finished;
    const double spent = work_seconds();
    const double margin =
        rules_.wins_have_margins()
            ? std::min(std::abs(search_.score) / static_cast<double>(rules_.max_score()), 1.0)
            : 0;
    return steps >= least_steps && spent > seconds_before_judging &&
           spent * std::pow(prover_->least_growth(), steps * (1 - margin * margin)) >
               doubt * seconds;
  }

  double work_seconds() const override {
    return search_.worker == nullptr
               ? 0
               : static_cast<double>(search_.worker->nodes) * prover_->least_seconds_per_node();
  }

  std::unique_ptr<ExactSolver> sibling(int /*siblings*/) override {
    const MemoryClaim::InUse in_use(table_size_->claim());
    if (!shared_table_) table_size_->take_all();
    shared_table_.emplace(table_size_->claim());
    auto made = std::make_unique<ProvingSolver>(rules_, prover_, table_size_, 1);
    made->shared_table_.emplace(table_size_->claim());
    return made;
  }

  std::uint64_t work() const override { return nodes_; }

 private:
  struct SearchUnderWay {
    const Worker* worker = nullptr;
    int empties = 0;
    int score = 0;
  };

  // Iterative deepening, for a small part of what a long search would take. A search for any win
  // may lose itself in a long one, where one that is bounded in length soon ends.
  void look_for_short_wins(Position position, int& lower, int& upper) {
    const int empties = rules_.geometry().empties(position);
    const auto most_nodes =
        static_cast<std::uint64_t>(std::min(prover_->least_seconds(empties), 2.0) * 1e5);
    if (rules_.wins_have_margins() || most_nodes < 4 * Worker::nodes_per_pause) return;
    Worker worker{recent_, nullptr, [&] {
                    if (worker.nodes >= most_nodes) throw Settled();
                    check_clock();
                  }};
    const MemoryClaim::InUse in_use(table_size_->claim());
    try {
      for (int plies = 1; plies < empties / 2 && score_of(lower) < score_of(upper); ++plies) {
        const int win = outcome_of(1, empties - plies);
        const int threshold = (plies % 2 == 1) != rules_.variant().is_misere ? win : 1 - win;
        if (threshold <= lower || threshold > upper) continue;
        const int found = prover_->null_window_search(position, threshold, worker);
        (found >= threshold ? lower : upper) = found;
      }
    } catch (const Settled&) {
      // The bounds so far hold.
    }
    nodes_ += worker.nodes;
  }

  // The aim, or the next higher one, that lies between two margins of a full board. Few games end
  // with an empty cell, so one search there does the work of two.
  int between_scores(int aim) const {
    return rules_.wins_have_margins() ? aim + ((aim + rules_.geometry().cells() + 1) & 1) : aim;
  }
  static int score_of(int outcome) { return outcome / outcome_unit; }
  static int least_outcome(int score) {
    return score > 0 ? outcome_of(score, 0) : outcome_of(score - 1, 0) + 1;
  }

  int null_window_search(Position position, int threshold) {
    if (rules_.status(position) == Status::over)
      return outcome_of(rules_.final_score(position), rules_.geometry().empties(position));
    const MemoryClaim::InUse in_use(table_size_->claim());
    Helpers helpers(*prover_, position, threshold, marks_.get());
    Worker worker{recent_, marks_.get(), [&] {
                    if (helpers.answer() != no_answer) throw Settled();
                    check_clock();
                    count_nodes(Worker::nodes_per_pause * threads_,
                                std::exchange(worker.kept_nodes, 0) * threads_, helpers);
                    helpers.start(threads_ - 1);
                    was_long_ = true;
                  }};
    search_ = {&worker, rules_.geometry().empties(position), score_of(threshold)};
    const std::unique_ptr<SearchUnderWay, void (*)(SearchUnderWay*)> ending(
        &search_, [](SearchUnderWay* search) { *search = {}; });
    try {
      if (std::exchange(was_long_, false)) helpers.start(threads_ - 1);
      const int found = prover_->null_window_search(position, threshold, worker);
      count_nodes(worker.nodes % Worker::nodes_per_pause, worker.kept_nodes, helpers);
      return found;
    } catch (const Settled&) {
      return helpers.answer();
    }
  }

  void count_nodes(std::uint64_t nodes, std::uint64_t kept, Helpers& helpers) {
    nodes_ += nodes;
    if (shared_table_ || !table_size_->should_change_after(nodes, kept)) return;
    helpers.stop();
    table_size_->change();
  }

  int draw_distance(Position position) {
    // Without passes, only a full board is a draw.
    if (!rules_.has_passes()) return rules_.geometry().empties(position);
    return longest_draw(rules_, position,
                        [&](Position child) { return null_window_search(child, 1) > 0; });
  }

  const Rules& rules_;
  std::shared_ptr<Prover> prover_;
  std::shared_ptr<TableSize> table_size_;
  // A table that siblings share keeps its size.
  std::optional<MemoryClaim::InUse> shared_table_;
  MemoryClaim threads_claim_;
  int threads_;
  std::unique_ptr<BusyMarks> marks_;
  RecentTable recent_;
  std::uint64_t nodes_ = 0;
  // If the last search was, the next gets its helpers at once.
  bool was_long_ = false;
  SearchUnderWay search_;
};

}  // namespace

std::unique_ptr<ExactSolver> make_proving_solver(const Rules& rules, std::shared_ptr<Prover> prover,
                                                 int threads, std::uint64_t memory) {
  auto table_size = std::make_shared<TableSize>(*prover, memory);
  return std::make_unique<ProvingSolver>(rules, std::move(prover), std::move(table_size), threads);
}

}  // namespace plybase
