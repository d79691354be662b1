#include "commands/commands.h"

#include <algorithm>
#include <numeric>
#include <unordered_set>

#include "analysis/lookahead.h"
#include "analysis/sampler.h"
#include "base/text.h"
#include "base/units.h"
#include "notation/names.h"

namespace plybase {
namespace {

std::optional<Range> range_given(const Options& options, std::string_view name,
                                 const Game& game) try {
  const auto text = options.text(name);
  return text ? std::optional(
                    Range::parse(*text, game.cell_rules() != nullptr ? max_cells : Range::no_limit))
              : std::nullopt;
} catch (InputError& error) {
  error.prefix(options.worded(fmt::format("`{}`", name)));
  throw;
}

struct SampleFilter {
  SampleFilter(const Options& options, const Game& game)
      : pieces(range_given(options, "pieces", game)),
        distance(range_given(options, "distance", game)),
        lookahead(range_given(options, "lookahead", game)),
        winning_moves(range_given(options, "winning-moves", game)),
        legal_moves(range_given(options, "legal-moves", game)),
        is_unique(options.is_on("unique")),
        is_distinct(options.is_on("distinct")) {
    if (const auto place = options.choice<int>("result")) result = 1 - *place;
    if (lookahead && game.wins_have_margins()) {
      throw InputError(Remedy{"`distance` and `unique` pick puzzles there"},
                       "{} is for games whose wins score alike, and {} has margins",
                       options.worded("`lookahead`"), game.name());
    }
  }

  bool is_empty() const {
    return !pieces && !distance && !lookahead && !winning_moves && !legal_moves && !result &&
           !is_unique && !is_distinct;
  }

  std::optional<Range> pieces;
  std::optional<Range> distance;
  std::optional<Range> lookahead;
  std::optional<Range> winning_moves;
  std::optional<Range> legal_moves;
  // The sign of the score.
  std::optional<int> result;
  bool is_unique;
  bool is_distinct;
};

// Why a position is not taken.
enum Miss : std::uint8_t {
  other_pieces,
  other_legal_moves,
  seen_before,
  other_value,
  other_lookahead,
  other_winning_moves,
  several_best,
  unsolved,
  misses
};
using MissCounts = std::array<std::uint64_t, misses>;

// The numbers of pieces that are worth drawing.
Range pieces_to_draw(const Oracle& oracle, const SampleFilter& filter) {
  const Game& rules = oracle.rules();
  Range pieces = filter.pieces.value_or(Range{});
  if (!filter.distance || rules.cell_rules() == nullptr) return pieces;
  const int full = rules.last_stage();
  const int first = rules.stage(rules.start_state());
  pieces.most = std::min(pieces.most, full - filter.distance->least);
  if (pieces.most < std::max(pieces.least, first)) {
    throw LimitError("no position of {} with {} pieces or more has a distance of {}", rules.name(),
                     std::max(pieces.least, first), filter.distance->least);
  }
  // A draw in a line fills the board. So does nearly all Othello, whose openings are hard to solve.
  const bool fills_board =
      rules.wins_have_margins() ? !filter.pieces && !oracle.has_table() : filter.result == 0;
  if (fills_board)
    pieces.least = std::clamp(full - filter.distance->most, pieces.least, pieces.most);
  return pieces;
}

int count_winning_moves(Oracle& oracle, const State& state) {
  if (oracle.values(state, Detail::score).score <= 0) return 0;
  if (!oracle.rules().wins_have_margins())
    return static_cast<int>(moves_keeping_score(oracle, state).size());
  return static_cast<int>(
      std::ranges::count_if(rate_moves(oracle, state, Detail::score),
                            [](const RatedMove& move) { return move.values.score > 0; }));
}

// The cheapest test comes first.
std::optional<Miss> miss_by_value(Oracle& oracle, const SampleFilter& filter, const State& state) {
  const RequestClock::Running timed;
  const Rules* cells = oracle.rules().cell_rules();
  const int longest = cells != nullptr ? cells->geometry().empties(state.position) : INT32_MAX;
  if (filter.distance && longest < filter.distance->least) return other_value;
  if (filter.distance && longest > filter.distance->most) {
    const auto may_be = [&](int score) {
      return filter.result.value_or(score) == score &&
             oracle.may_end_within(state, score, filter.distance->most);
    };
    if (!oracle.rules().wins_have_margins() && !may_be(1) && !may_be(-1)) return other_value;
  }
  if (filter.distance) {
    const Values values = oracle.values(state, Detail::minimax);
    if (!values.has_distance || !filter.distance->contains(values.distance)) return other_value;
  }
  if (filter.lookahead && !has_lookahead(oracle, state, *filter.lookahead)) return other_lookahead;
  if (filter.result && sign(oracle.values(state, Detail::score).score) != *filter.result)
    return other_value;
  if (filter.winning_moves && !filter.winning_moves->contains(count_winning_moves(oracle, state)))
    return other_winning_moves;
  if (filter.is_unique && moves_keeping_score(oracle, state, 2).size() != 1) return several_best;
  return std::nullopt;
}

class Sieve {
 public:
  Sieve(Oracle& oracle, const SampleFilter& filter, OnUnsolved on_unsolved, std::uint64_t wanted)
      : oracle_(oracle), filter_(filter), on_unsolved_(on_unsolved), wanted_(wanted) {}

  std::uint64_t taken() const { return taken_; }
  std::uint64_t skipped() const { return skipped_; }

  void offer(Turn& turn, const std::function<void(Turn&)>& take) {
    const State& state = turn.state;
    if (!filter_.pieces.value_or(Range{}).contains(oracle_.rules().stage(state)))
      return count(other_pieces);
    if (filter_.legal_moves && !filter_.legal_moves->contains(oracle_.rules().moves(state).size()))
      return count(other_legal_moves);
    if (filter_.is_distinct && classes_.contains(oracle_.rules().class_of(state)))
      return count(seen_before);
    try {
      if (const auto miss = miss_by_value(oracle_, filter_, state)) return count(*miss);
      take(turn);
    } catch (OutOfTime& error) {
      if (on_unsolved_ == OnUnsolved::skip) {
        ++skipped_;
        return count(unsolved);
      }
      error.prefix("position " + state_text(oracle_.rules(), turn.state));
      error.advise({"`pieces A-B` keeps to later stages"});
      error.advise(skipping_unsolved);
      throw;
    }
    if (filter_.is_distinct) {
      constexpr std::uint64_t bytes_per_class = 48;
      classes_.insert(oracle_.rules().class_of(state));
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
    constexpr std::array<std::string_view, misses> reasons = {"had another number of pieces",
                                                              "had another number of legal moves",
                                                              "had come before",
                                                              "had another result or distance",
                                                              "had another lookahead",
                                                              "had another number of winning moves",
                                                              "had several best moves",
                                                              "could not be solved in time"};
    std::vector<std::string> counts;
    for (std::size_t i = 0; i < misses; ++i) {
      if (misses_[i] != 0)
        counts.push_back(fmt::format("{} {}", with_commas(misses_[i]), reasons[i]));
    }
    throw LimitError(Remedy{all < most_misses ? "a longer `time SECONDS` looks further" : ""},
                     "found {} of {}: of {}{} that were drawn, {}",
                     taken_ == 0 ? "none" : "only " + with_commas(taken_),
                     counted(wanted_, "position"), with_commas(all), taken_ == 0 ? "" : " more",
                     join(counts, ", "));
  }

  Oracle& oracle_;
  const SampleFilter& filter_;
  OnUnsolved on_unsolved_;
  std::uint64_t wanted_;
  std::uint64_t taken_ = 0;
  std::uint64_t skipped_ = 0;
  // Since the last that was taken.
  MissCounts misses_{};
  std::chrono::steady_clock::time_point last_taken_ = std::chrono::steady_clock::now();
  std::unordered_set<Position, PositionHash> classes_;
  MemoryClaim claim_;
};

}  // namespace

int sample_size(const Request& request) {
  constexpr int most_positions = 100'000'000;
  const int count = parse_integer(request.options().text("count").value_or("")).value_or(-1);
  if (count < 0 || count > most_positions) {
    throw InputError("sample needs the number of positions, up to {}, as in: plybase sample 10",
                     with_commas(most_positions));
  }
  return count;
}

void sample(Request& request, const SharedGame& game, std::uint64_t count, bool wants_histories,
            const std::function<void(const Turn&)>& take) {
  const SampleFilter filter(request.options(), *game);
  Oracle& oracle = request.oracle(game);
  Progress& progress = request.progress();
  std::mt19937_64 random(request.options().integer("seed").value());
  Sampler sampler(oracle, request.options().choice<SampleBy>("sample-by"), random, nullptr, nullptr,
                  pieces_to_draw(oracle, filter));
  Sieve sieve(oracle, filter, request.on_unsolved(), count);
  const auto finish = [&](Turn& turn) {
    if (wants_histories) sampler.add_history(turn);
    take(turn);
  };
  const auto start = std::chrono::steady_clock::now();
  while (sieve.taken() < count) {
    // With a filter, a smaller sample is the beginning of a larger one.
    for (Sampled& one : sampler.next(filter.is_empty() ? count - sieve.taken() : max_cells)) {
      if (sieve.taken() < count) sieve.offer(one.turn, finish);
      if (sieve.taken() > 0) progress.update({"sampling", sieve.taken(), count, "positions"});
    }
    if (sieve.taken() == 0)
      progress.update({fmt::format("sampling, none in {:.0f} s so far", seconds_since(start))});
  }
  progress.finish();
  if (sieve.skipped() != 0) {
    request.note(fmt::format("{} could not be solved in time, so the sample leans to easy ones",
                             counted(sieve.skipped(), "position")));
  }
}

}  // namespace plybase
