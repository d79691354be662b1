// The little of oneTBB that Plybase uses, on plain threads. ThreadSanitizer cannot see how the
// packaged library orders its tasks, and would report each as a race. Here it sees all of it.
#pragma once

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <functional>
#include <future>
#include <list>
#include <map>
#include <mutex>
#include <vector>

namespace tbb {
namespace stand_in {

// Each thread at work has a seat, and there are only so many.
inline int seats = 1;
inline thread_local int own_seat = 0;
inline std::mutex seats_lock;
inline std::vector<int> free_seats;

// Runs `work` on this thread, and on one more for each free seat.
inline void on_all_threads(std::size_t most, const std::function<void()>& work) {
  std::vector<int> taken;
  {
    const std::scoped_lock held(seats_lock);
    for (; !free_seats.empty() && taken.size() + 1 < most; free_seats.pop_back())
      taken.push_back(free_seats.back());
  }
  std::vector<std::future<void>> helpers;
  helpers.reserve(taken.size());
  for (const int seat : taken) {
    helpers.push_back(std::async(std::launch::async, [&work, seat] {
      own_seat = seat;
      // Another task's nested loop may take the seat over.
      const std::shared_ptr<void> leaves(nullptr, [seat](void*) {
        const std::scoped_lock held(seats_lock);
        free_seats.push_back(seat);
      });
      work();
    }));
  }
  work();
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace stand_in

struct global_control {
  enum Parameter { max_allowed_parallelism };
  global_control(Parameter /*parameter*/, int threads) {
    stand_in::seats = threads;
    stand_in::free_seats.clear();
    for (int seat = 1; seat < threads; ++seat) stand_in::free_seats.push_back(seat);
  }
};

struct task_arena {
  explicit task_arena(int /*threads*/) {}
  template <class Work>
  static auto execute(const Work& work) {
    return work();
  }
};

namespace this_task_arena {
inline void isolate(const std::function<void()>& work) {
  work();
}
inline int max_concurrency() {
  return stand_in::seats;
}
}  // namespace this_task_arena

struct simple_partitioner {};

template <class Index>
struct blocked_range {
  blocked_range(Index from, Index to, std::size_t step = 1) : first(from), last(to), grain(step) {}
  Index begin() const { return first; }
  Index end() const { return last; }
  std::size_t size() const { return last - first; }

  Index first;
  Index last;
  std::size_t grain;
};

template <class Body>
void parallel_for(std::size_t first, std::size_t end, std::size_t step, const Body& body) {
  // Relaxed, so that taking a task hides no race between tasks.
  std::atomic<std::size_t> next = first;
  stand_in::on_all_threads((end - first + step - 1) / step, [&] {
    for (std::size_t index = 0; (index = next.fetch_add(step, std::memory_order_relaxed)) < end;)
      body(index);
  });
}
template <std::invocable<std::size_t> Body>
void parallel_for(std::size_t first, std::size_t end, const Body& body, simple_partitioner = {}) {
  parallel_for(first, end, std::size_t{1}, body);
}
template <class Body>
void parallel_for(blocked_range<std::size_t> all, const Body& body) {
  parallel_for(all.first, all.last, all.grain, [&](std::size_t first) {
    body(blocked_range(first, std::min(first + all.grain, all.last)));
  });
}

template <class Iterator, class Less>
void parallel_sort(Iterator first, Iterator end, Less less) {
  std::sort(first, end, less);
}
template <class Range, class Less>
void parallel_sort(Range& range, Less less) {
  std::sort(range.begin(), range.end(), less);
}

template <class Item>
class enumerable_thread_specific {
 public:
  template <class... Arguments>
  explicit enumerable_thread_specific(Arguments... arguments)
      : make_([=](std::list<Item>& items) { return &items.emplace_back(arguments...); }) {}

  Item& local() {
    Item*& own = by_seat_.at(stand_in::own_seat);
    if (own != nullptr) return *own;
    const std::scoped_lock held(lock_);
    return *(own = make_(items_));
  }
  void clear() {
    items_.clear();
    std::ranges::fill(by_seat_, nullptr);
  }
  auto begin() { return items_.begin(); }
  auto end() { return items_.end(); }

 private:
  std::function<Item*(std::list<Item>&)> make_;
  std::mutex lock_;
  std::list<Item> items_;
  std::vector<Item*> by_seat_ = std::vector<Item*>(stand_in::seats);
};

// A pipeline of three filters over numbered tasks: serial, parallel and serial.
struct flow_control {
  void stop() { has_stopped = true; }
  bool has_stopped = false;
};
enum class filter_mode { serial_in_order, parallel };
struct Filters {
  std::function<std::size_t(flow_control&)> first;
  std::function<std::size_t(std::size_t)> middle;
  std::function<void(std::size_t)> last;

  Filters operator&(const Filters& next) const {
    return {first, middle ? middle : next.middle, next.last};
  }
};

template <class In, class Out, class Body>
Filters make_filter(filter_mode /*mode*/, Body body) {
  if constexpr (std::is_void_v<In>) return {body};
  if constexpr (std::is_void_v<Out>) return {{}, {}, body};
  if constexpr (std::is_same_v<In, Out>) return {{}, body};
}

inline void parallel_pipeline(std::size_t most_at_once, const Filters& filters) {
  std::mutex first_lock;
  std::mutex last_lock;
  flow_control control;
  std::size_t begun = 0;
  std::size_t ended = 0;
  std::map<std::size_t, std::size_t> finished;
  stand_in::on_all_threads(most_at_once, [&] {
    while (true) {
      std::unique_lock first(first_lock);
      const std::size_t task = control.has_stopped ? 0 : filters.first(control);
      if (control.has_stopped) return;
      const std::size_t turn = begun++;
      first.unlock();
      const std::size_t result = filters.middle(task);
      const std::scoped_lock last(last_lock);
      for (finished[turn] = result; finished.contains(ended); ++ended)
        filters.last(finished.extract(ended).mapped());
    }
  });
}

}  // namespace tbb
