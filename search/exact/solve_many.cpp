#include "search/exact/solve_many.h"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "base/memory_budget.h"
#include "base/threads.h"

namespace plybase {

void solve_many(const Rules& rules, std::size_t size,
                const std::function<Position(std::size_t)>& position_at, SolverResources resources,
                const std::function<void(std::size_t, const Values&)>& take,
                const std::function<void()>& meanwhile, const std::function<std::size_t()>& claim) {
  if (size == 0) return;
  MemoryClaim threads_claim;
  const int count = startable_threads(threads_claim.resize_for_threads(static_cast<int>(
      std::min<std::size_t>(resources.threads.value_or(available_cores()), size))));
  const auto first = make_exact_solver(rules, resources);
  std::vector<std::unique_ptr<ExactSolver>> solvers(count);
  for (auto& solver : solvers) solver = first->sibling(count);

  std::atomic<std::size_t> next = 0;
  const auto claim_next = [&] { return claim ? claim() : next++; };
  int working = count;
  std::mutex lock;
  std::condition_variable has_news;
  std::vector<std::pair<std::size_t, Values>> solved;
  std::exception_ptr failure;
  const double seconds = RequestClock::current().allowed_seconds();
  const auto work = [&](const std::stop_token& stop, ExactSolver* solver) {
    try {
      const RequestClock clock(seconds);
      const RequestClock::Watch watch(stopping_on(stop));
      for (std::size_t index = claim_next(); index < size && !stop.stop_requested();
           index = claim_next()) {
        const RequestClock::Running timed;
        const Values values = solver->solve(position_at(index), Detail::minimax);
        const std::scoped_lock held(lock);
        solved.emplace_back(index, values);
        has_news.notify_one();
      }
    } catch (...) {
      const std::scoped_lock held(lock);
      failure = std::current_exception();
    }
    const std::scoped_lock held(lock);
    --working;
    has_news.notify_one();
  };
  std::vector<std::jthread> threads;
  threads.reserve(count);
  for (const auto& solver : solvers) threads.emplace_back(work, solver.get());

  for (bool is_done = false; !is_done; meanwhile()) {
    std::unique_lock held(lock);
    if (solved.empty() && working > 0) has_news.wait_for(held, std::chrono::milliseconds(100));
    if (failure) std::rethrow_exception(failure);
    const auto news = std::exchange(solved, {});
    is_done = working == 0;
    held.unlock();
    for (const auto& [index, values] : news) take(index, values);
  }
}

}  // namespace plybase
