#include "analysis/filtered_sample.h"

#include <algorithm>
#include <numeric>
#include <unordered_set>

#include "base/text.h"
#include "base/units.h"
#include "notation/names.h"

namespace plybase {
namespace {

// Why a position is not taken.
enum Miss : std::uint8_t { other_pieces, seen_before, other_value, several_best, unsolved, misses };
using MissCounts = std::array<std::uint64_t, misses>;

// The numbers of pieces that are worth drawing.
Range pieces_to_draw(const Oracle& oracle, const SampleFilter& filter) {
  const Rules& rules = oracle.rules();
  Range pieces = filter.pieces.value_or(Range{});
  if (!filter.distance) return pieces;
  const int full = rules.geometry().most_pieces();
  pieces.most = std::min(pieces.most, full - filter.distance->least);
  if (pieces.most < std::max(pieces.least, rules.start().pieces())) {
    throw LimitError("no position of {} with {} pieces or more has a distance of {}", rules.name(),
                     std::max(pieces.least, rules.start().pieces()), filter.distance->least);
  }
  // A draw in a line fills the board. So does nearly all Othello, whose openings are hard to solve.
  const bool fills_board =
      rules.wins_have_margins() ? !filter.pieces && !oracle.has_table() : filter.result == 0;
  if (fills_board)
    pieces.least = std::clamp(full - filter.distance->most, pieces.least, pieces.most);
  return pieces;
}

// The cheapest test comes first.
std::optional<Miss> miss_by_value(Oracle& oracle, const SampleFilter& filter, Position position) {
  const RequestClock::Running timed;
  const int empties = oracle.rules().geometry().empties(position);
  if (filter.distance && empties < filter.distance->least) return other_value;
  if (filter.distance && empties > filter.distance->most) {
    const auto may_be = [&](int score) {
      return filter.result.value_or(score) == score &&
             oracle.may_end_within(position, score, filter.distance->most);
    };
    if (!oracle.rules().wins_have_margins() && !may_be(1) && !may_be(-1)) return other_value;
  }
  if (filter.distance &&
      !filter.distance->contains(oracle.values(position, Detail::minimax).distance))
    return other_value;
  if (filter.result && sign(oracle.values(position, Detail::score).score) != *filter.result)
    return other_value;
  if (filter.is_unique && moves_keeping_score(oracle, position, 2).size() != 1) return several_best;
  return std::nullopt;
}

class Sieve {
 public:
  Sieve(Oracle& oracle, Sampler& sampler, const SampleRequest& request)
      : oracle_(oracle), sampler_(sampler), request_(request) {}

  std::uint64_t taken() const { return taken_; }
  std::uint64_t skipped() const { return skipped_; }

  void offer(Turn turn, const std::function<void(const Turn&)>& take) {
    const SampleFilter& filter = request_.filter;
    const Position position = turn.state.position;
    if (!filter.pieces.value_or(Range{}).contains(position.pieces())) return count(other_pieces);
    if (filter.is_distinct && classes_.contains(oracle_.rules().class_of(position)))
      return count(seen_before);
    try {
      if (const auto miss = miss_by_value(oracle_, filter, position)) return count(*miss);
      if (request_.wants_histories) sampler_.add_history(turn);
      take(turn);
    } catch (OutOfTime& error) {
      if (request_.on_unsolved == OnUnsolved::skip) {
        ++skipped_;
        return count(unsolved);
      }
      error.prefix("position " + state_text(oracle_.rules().geometry(), turn.state));
      error.advise({"`pieces A-B` keeps to later stages"});
      error.advise(skipping_unsolved);
      throw;
    }
    if (filter.is_distinct) {
      constexpr std::uint64_t bytes_per_class = 48;
      classes_.insert(oracle_.rules().class_of(position));
      if (classes_.size() % 4096 == 0)
        claim_.require(classes_.size() * bytes_per_class, "telling the positions apart");
    }
    ++taken_;
    misses_ = {};
    last_taken_ = std::chrono::steady_clock::now();
  }

 private:
  void count(Miss miss) {
    constexpr std::uint64_t most_misses = 200'000;
    constexpr std::uint64_t least_misses = 20;
    constexpr double least_seconds = 20;
    ++misses_[miss];
    const std::uint64_t all = std::reduce(misses_.begin(), misses_.end());
    const double allowed =
        std::max(RequestClock::current().stated_seconds().value_or(0), least_seconds);
    if (all < most_misses && (all < least_misses || seconds_since(last_taken_) < allowed)) return;
    constexpr std::array<std::string_view, misses> reasons = {
        "had another number of pieces", "had come before", "had another result or distance",
        "had several best moves", "could not be solved in time"};
    std::vector<std::string> counts;
    for (std::size_t i = 0; i < misses; ++i) {
      if (misses_[i] != 0)
        counts.push_back(fmt::format("{} {}", with_commas(misses_[i]), reasons[i]));
    }
    throw LimitError(Remedy{all < most_misses ? "a longer `time SECONDS` looks further" : ""},
                     "found {} of {}: of {}{} that were drawn, {}",
                     taken_ == 0 ? "none" : "only " + with_commas(taken_),
                     counted(request_.count, "position"), with_commas(all),
                     taken_ == 0 ? "" : " more", join(counts, ", "));
  }

  Oracle& oracle_;
  Sampler& sampler_;
  const SampleRequest& request_;
  std::uint64_t taken_ = 0;
  std::uint64_t skipped_ = 0;
  // Since the last that was taken.
  MissCounts misses_{};
  std::chrono::steady_clock::time_point last_taken_ = std::chrono::steady_clock::now();
  std::unordered_set<Position, PositionHash> classes_;
  MemoryClaim claim_;
};

}  // namespace

void draw_sample(Oracle& oracle, const SampleRequest& request, Progress& progress,
                 const Notes& note, const std::function<void(const Turn&)>& take) {
  std::mt19937_64 random(request.seed);
  Sampler sampler(oracle, request.by, random, nullptr, nullptr,
                  pieces_to_draw(oracle, request.filter));
  Sieve sieve(oracle, sampler, request);
  const auto start = std::chrono::steady_clock::now();
  while (sieve.taken() < request.count) {
    // With a filter, a smaller sample is the beginning of a larger one.
    for (Sampled& one :
         sampler.next(request.filter.is_empty() ? request.count - sieve.taken() : max_cells)) {
      if (sieve.taken() < request.count) sieve.offer(std::move(one.turn), take);
      if (sieve.taken() > 0)
        progress.update({"sampling", sieve.taken(), request.count, "positions"});
    }
    if (sieve.taken() == 0)
      progress.update({fmt::format("sampling, none in {:.0f} s so far", seconds_since(start))});
  }
  progress.finish();
  if (sieve.skipped() != 0) {
    note(fmt::format("{} could not be solved in time, so the sample leans to easy ones",
                     counted(sieve.skipped(), "position")),
         {});
  }
}

}  // namespace plybase
