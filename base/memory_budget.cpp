#include "base/memory_budget.h"

#include <pthread.h>

#include <algorithm>
#include <array>
#include <mutex>
#include <set>
#include <vector>

#include "base/platform.h"
#include "base/units.h"

namespace plybase {
namespace {

// Enough for a table of 1 GiB beside the one that it grows from.
constexpr std::uint64_t usual_bound = 1400 << 20;
constexpr std::uint64_t least_bound = 20 << 20;
// Its code and libraries, its stacks, and all that is too small to claim.
constexpr std::uint64_t bytes_of_program = 12 << 20;
// So that a single lookup need not find out what the machine has.
constexpr std::uint64_t bytes_always_granted = 256 << 10;

struct Budget {
  std::mutex lock;
  std::multiset<std::uint64_t> stated_bounds;
  std::vector<MemoryClaim*> claims;
  std::array<std::uint64_t, 3> held_by_use{};

  std::uint64_t& held(MemoryUse use) { return held_by_use[static_cast<std::size_t>(use)]; }

  std::uint64_t bound() const {
    if (!stated_bounds.empty()) return std::max(*stated_bounds.begin(), least_bound);
    static const std::uint64_t usual = std::clamp(available_memory() / 4, least_bound, usual_bound);
    return usual;
  }

  std::uint64_t room_for(MemoryUse use) {
    const bool is_stated = !stated_bounds.empty();
    if (use == MemoryUse::fixed) return is_stated ? bound() - bytes_of_program : UINT64_MAX;
    std::uint64_t rest = bound() - bytes_of_program;
    if (is_stated) rest -= std::min(rest, held(MemoryUse::fixed));
    return use == MemoryUse::cache ? rest / 8 : rest - rest / 8;
  }

  bool is_over(MemoryUse use) { return held(use) > room_for(use); }
};

// Never destroyed, since other threads may still hold claims when the process exits.
Budget& budget() {
  static Budget* const only = [] {
    const auto unlock = [] { budget().lock.unlock(); };
    pthread_atfork([] { budget().lock.lock(); }, unlock, unlock);
    return new Budget();
  }();
  return *only;
}

}  // namespace

MemoryBound::MemoryBound(std::optional<std::uint64_t> bytes) {
  if (!bytes) return;
  // Reading what is available takes longer than a lookup, so it is done once.
  static const std::uint64_t available = available_memory();
  bytes_ = std::min(*bytes, available);
  const std::scoped_lock held(budget().lock);
  budget().stated_bounds.insert(*bytes_);
}

MemoryBound::~MemoryBound() {
  if (!bytes_) return;
  const std::scoped_lock held(budget().lock);
  budget().stated_bounds.extract(*bytes_);
}

std::uint64_t memory_bound() {
  const std::scoped_lock held(budget().lock);
  return budget().bound();
}

std::uint64_t memory_for(MemoryUse use) {
  const std::scoped_lock held(budget().lock);
  return budget().room_for(use);
}

MemoryClaim::InUse::InUse(MemoryClaim& claim) : claim_(claim) {
  for (int users = claim.users_;
       users == giving_up || !claim.users_.compare_exchange_strong(users, users + 1);
       users = claim.users_)
    std::this_thread::yield();
}

MemoryClaim::InUse::~InUse() {
  if (claim_.use_ == MemoryUse::table) {
    claim_.last_thread_ = std::this_thread::get_id();
    claim_.last_use_ = std::chrono::steady_clock::now();
  }
  --claim_.users_;
}

MemoryClaim::MemoryClaim(MemoryUse use, std::function<void()> give_up)
    : use_(use), give_up_(std::move(give_up)) {
  const std::scoped_lock held(budget().lock);
  budget().claims.push_back(this);
}

MemoryClaim::~MemoryClaim() {
  const std::scoped_lock held(budget().lock);
  set_bytes(0);
  std::erase(budget().claims, this);
}

void MemoryClaim::set_bytes(std::uint64_t bytes) {
  budget().held(use_) += bytes - std::exchange(bytes_, bytes);
}

// Between two positions of another thread's batch, its table is idle only for a moment.
bool MemoryClaim::is_at_work_elsewhere() const {
  return users_ != 0 ||
         (last_thread_.load() != std::this_thread::get_id() && seconds_since(last_use_) < 0.25);
}

bool MemoryClaim::try_to_give_up() {
  int idle = 0;
  if (!give_up_ || bytes_ == 0 || !users_.compare_exchange_strong(idle, giving_up)) return false;
  give_up_();
  set_bytes(wanted_ = 0);
  users_ = 0;
  return true;
}

bool MemoryClaim::try_resize(std::uint64_t bytes) {
  Budget& all = budget();
  const std::scoped_lock held(all.lock);
  const std::uint64_t before = bytes_;
  const bool is_sure = bytes <= before || all.held(use_) - before + bytes <= bytes_always_granted;
  if (!is_sure && bytes > all.room_for(use_)) return false;
  set_bytes(bytes);
  if (is_sure) return true;
  for (MemoryClaim* other : all.claims) {
    if (other == this || !all.is_over(other->use_)) continue;
    // Two caches that took turns at emptying each other would both stay cold.
    const bool must_yield =
        use_ == MemoryUse::fixed || (other->use_ == use_ && !other->is_at_work_elsewhere() &&
                                     (use_ == MemoryUse::table || other->bytes_ > 2 * bytes));
    if (must_yield) other->try_to_give_up();
  }
  if (!all.is_over(use_)) return true;
  set_bytes(before);
  return false;
}

void MemoryClaim::resize(std::uint64_t bytes) {
  const std::scoped_lock held(budget().lock);
  set_bytes(bytes);
}

void MemoryClaim::require(std::uint64_t bytes, std::string_view what, const Remedy& remedy) {
  if (try_resize(bytes)) return;
  {
    const std::scoped_lock held(budget().lock);
    bytes += budget().held(use_) - bytes_;
  }
  LimitError error(remedy, "{} needs at least {} of memory, past the bound of {}", what,
                   byte_size(memory_bound() - memory_for(use_) + bytes), byte_size(memory_bound()));
  error.advise({"`memory` allows more"});
  throw LimitError(error);
}

int MemoryClaim::resize_for_threads(int wanted) {
  constexpr std::uint64_t bytes_per_helper = 768 << 10;
  // Like a cache, a helper only saves time.
  const std::uint64_t helpers =
      wanted <= 1
          ? 0
          : std::min<std::uint64_t>(wanted - 1, memory_for(MemoryUse::cache) / bytes_per_helper);
  return try_resize(helpers * bytes_per_helper) ? static_cast<int>(helpers) + 1 : 1;
}

std::uint64_t MemoryClaim::fair_share(std::uint64_t wanted) {
  Budget& all = budget();
  const std::scoped_lock held(all.lock);
  wanted_ = wanted;
  std::vector<std::uint64_t> wishes;
  for (const MemoryClaim* one : all.claims) {
    if (one == this || (one->use_ == use_ && one->is_at_work_elsewhere()))
      wishes.push_back(one->wanted_);
  }
  // Max-min fairness: the modest get all that they want, and the others share the rest.
  std::ranges::sort(wishes);
  std::uint64_t rest = all.room_for(use_);
  for (std::size_t served = 0; served < wishes.size(); rest -= wishes[served++]) {
    const std::uint64_t share = rest / (wishes.size() - served);
    if (wishes[served] > share) return std::min(wanted, share);
  }
  return wanted;
}

}  // namespace plybase
