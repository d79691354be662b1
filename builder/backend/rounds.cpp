#include "builder/backend/rounds.h"

#include <utility>

namespace plybase {
namespace {

class RoundPlanner {
 public:
  RoundPlanner(const Rules& rules, const Layer& children, RoundLimits limits)
      : rules_(rules),
        children_(children),
        limits_(limits),
        last_round_of_(children.shards.size()) {}

  // `patterns` covers the keys that the parents have in the slice.
  void add_slice(Bits slice, const std::vector<KeyPattern>& patterns) {
    rules_.describe_slice(slice, slice_rules_);
    for (const int cell : Cells(slice_rules_.candidates)) {
      const Bits target = slice_of(rules_.geometry(), slice | bit(cell));
      const auto shards = children_.shards_of(target);
      wanted_.assign(1, {});
      if (shards.size() > 2) narrow_wanted(slice, cell, patterns);
      bool is_first = true;
      for (const std::size_t number : shards) {
        const ShardInfo& shard = children_.shards[number];
        const Bits first_key = shard.first_key_in(target);
        if (!any_match_within(wanted_, first_key,
                              std::min(shard.last_key_in(target), low_bits(count(target)))))
          continue;
        need(number, {slice, cell, std::exchange(is_first, false) ? 0 : first_key});
      }
    }
  }

  std::vector<RoundPlan> take() { return std::move(rounds_); }

 private:
  void narrow_wanted(Bits slice, int cell, const std::vector<KeyPattern>& patterns) {
    move_.prepare(rules_, slice, slice_rules_.must_capture, cell);
    if (!move_.keeps_colours) return;
    wanted_.clear();
    for (const KeyPattern& pattern : patterns) {
      for (const KeyPattern& image : move_.children_of(pattern)) wanted_.push_back(image);
    }
  }

  void need(std::size_t number, MovePlace place) {
    if (last_round_of_[number] == rounds_.size()) return;
    const ShardInfo& shard = children_.shards[number];
    const std::uint64_t bytes = shard.bytes_with(limits_.value_bytes);
    if (bytes_ > 0 && (bytes_ + bytes > limits_.bytes || parts_ + shard.parts > limits_.parts)) {
      rounds_.back().to = place;
      rounds_.push_back({place});
      bytes_ = parts_ = 0;
    }
    rounds_.back().shards.push_back(number);
    last_round_of_[number] = rounds_.size();
    bytes_ += bytes;
    parts_ += shard.parts;
  }

  const Rules& rules_;
  const Layer& children_;
  RoundLimits limits_;
  std::vector<RoundPlan> rounds_{1};
  // By shard, counted from 1.
  std::vector<std::size_t> last_round_of_;
  std::uint64_t bytes_ = 0;
  std::uint64_t parts_ = 0;
  SliceRules slice_rules_;
  MoveMasks move_;
  std::vector<KeyPattern> wanted_;
};

// Fine enough that few keys have to step on to the next part.
PartFinder list_starts(std::span<const PartView> parts, std::vector<Word>& starts) {
  PartFinder finder{parts.data(), nullptr, parts.front().first_key, parts.back().last_key, 0};
  const Bits span = finder.last_key - finder.first_key;
  const std::size_t most = parts.size() == 1 ? 2 : 32 * parts.size();
  while (span >> finder.shift >= most) ++finder.shift;
  Word part = 0;
  for (Bits step = 0; step <= span >> finder.shift; ++step) {
    while (parts[part].last_key - finder.first_key < step << finder.shift) ++part;
    starts.push_back(part);
  }
  return finder;
}

}  // namespace

std::optional<std::pair<Bits, Bits>> RoundPlan::keys_of(Bits slice, int cell) const {
  if (MovePlace{slice, cell, ~Bits{0}} < from || MovePlace{slice, cell, 0} >= to)
    return std::nullopt;
  return std::pair(from.slice == slice && from.cell == cell ? from.child_key : 0,
                   to.slice == slice && to.cell == cell ? to.child_key - 1 : ~Bits{0});
}

std::vector<RoundPlan> plan_rounds(const Rules& rules, std::span<const HeldShard> parents,
                                   const Layer& children, RoundLimits limits) {
  RoundPlanner planner(rules, children, limits);
  Bits slice = 0;
  std::vector<KeyPattern> patterns;
  for (const HeldShard& shard : parents) {
    for (const Part& part : shard->parts) {
      if (part.occupied != slice && !patterns.empty()) {
        planner.add_slice(slice, patterns);
        patterns.clear();
      }
      slice = part.occupied;
      const KeyPattern pattern = KeyPattern::of_range(part.first_key, part.last_key);
      if (patterns.empty() || patterns.back() != pattern) patterns.push_back(pattern);
    }
  }
  planner.add_slice(slice, patterns);
  return planner.take();
}

Round::Round(RoundPlan plan, std::vector<HeldShard> children, std::size_t value_bytes)
    : RoundPlan(std::move(plan)), children_(std::move(children)) {
  std::ranges::sort(children_, {}, [](const HeldShard& shard) { return shard->info.first_class; });
  std::vector<std::size_t> first_parts;
  for (const HeldShard& shard : children_) {
    for (const Part& part : shard->parts) {
      if (slices_.empty() || slices_.back() != part.occupied) {
        slices_.push_back(part.occupied);
        first_parts.push_back(parts_.size());
      }
      parts_.push_back(shard->view(part, value_bytes));
    }
  }
  first_parts.push_back(parts_.size());
  std::vector<std::size_t> first_starts;
  for (std::size_t i = 0; i < slices_.size(); ++i) {
    first_starts.push_back(starts_.size());
    finders_.push_back(
        list_starts(std::span(parts_).first(first_parts[i + 1]).subspan(first_parts[i]), starts_));
  }
  for (std::size_t i = 0; i < slices_.size(); ++i) finders_[i].starts = &starts_[first_starts[i]];
}

const PartFinder* Round::finder_for(Bits slice) const {
  const auto found = std::ranges::lower_bound(slices_, slice);
  return found != slices_.end() && *found == slice ? &finders_[found - slices_.begin()] : nullptr;
}

}  // namespace plybase
