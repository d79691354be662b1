#include "search/scores/hex_connections.h"

#include <algorithm>

namespace plybase {

bool HexConnections::Carriers::has_one_within(Bits cells) const {
  return std::ranges::any_of(*this, [&](Bits carrier) { return (carrier & ~cells) == 0; });
}

bool HexConnections::Carriers::add(Bits carrier) {
  int kept = 0;
  for (const Bits other : *this) {
    if ((carrier & ~other) != 0) all_[kept++] = other;
  }
  size_ = kept;
  if (size_ < std::ssize(all_)) {
    all_[size_++] = carrier;
    return true;
  }
  Bits& largest = *std::ranges::max_element(all_, {}, count);
  if (count(largest) <= count(carrier)) return false;
  largest = carrier;
  return true;
}

HexConnections::Result HexConnections::between_edges(const HexContacts& contacts) {
  begin(contacts);
  for (std::size_t next = 0; next < found_.size() && result_.must_play != 0; ++next) {
    const auto [group, end, carrier] = found_[next];
    // A smaller one may have taken its place.
    if (std::ranges::count(pair_of(group, end).full, carrier) == 0) continue;
    if (end < first_group) {
      extend_from_cell(group, end, carrier);
    } else {
      extend_through(end - first_group, group, carrier);
      extend_through(group, end - first_group, carrier);
    }
  }
  return result_;
}

void HexConnections::begin(const HexContacts& contacts) {
  contacts_ = &contacts;
  const Bits free = contacts.free();
  result_ = {free, 0};
  found_.clear();
  for (const int cell : Cells(free)) beside_[cell] = (board_.grown(bit(cell)) ^ bit(cell)) & free;
  for (const int cell : Cells(free)) {
    Bits once = 0;
    Bits twice = 0;
    for (const int middle : Cells(beside_[cell])) {
      twice |= once & beside_[middle];
      once |= beside_[middle];
    }
    bridged_[cell] = twice & ~contacts.touching(cell);
  }
  const auto clear = [](Pair& pair) {
    pair.full.clear();
    pair.semi.clear();
    pair.common = ~Bits{0};
  };
  for (int group = 0; group < contacts.groups(); ++group) {
    cells_reached_[group] = groups_reached_[group] = 0;
    for (const int cell : Cells(free)) clear(pairs_[group][cell]);
    for (int other = group; other < contacts.groups(); ++other)
      clear(pairs_[group][first_group + other]);
    for (const int cell : Cells(contacts.liberties(group))) add_full(group, cell, 0);
  }
}

void HexConnections::extend_from_cell(int group, int cell, Bits carrier) {
  const Bits with_cell = carrier | bit(cell);
  const Bits targets = ~with_cell & ~contacts_->liberties(group);
  Bits near = beside_[cell];
  for (int other = 0; other < contacts_->groups(); ++other) {
    if (other == group || !has(cells_reached_[other], cell)) continue;
    for (const Bits more : pairs_[other][cell].full) {
      if ((more & carrier) == 0) add_semi(group, first_group + other, with_cell | more);
    }
    // Chains that run through an edge are of no use.
    if (other > HexContacts::far_edge && has(contacts_->liberties(other), cell))
      near |= contacts_->liberties(other);
  }
  for (const int end : Cells(near & targets)) add_semi(group, end, with_cell);
  for (const int end : Cells(bridged_[cell] & targets)) {
    if (const Bits bridge = beside_[cell] & beside_[end]; (bridge & carrier) == 0)
      add_semi(group, end, with_cell | bridge);
  }
  for (const int other : Cells(group > HexContacts::far_edge ? groups_reached_[group] : 0)) {
    for (const Bits more : pair_of(group, first_group + other).full) {
      if ((more & with_cell) == 0) add_full(other, cell, carrier | more);
    }
  }
}

void HexConnections::extend_through(int middle, int group, Bits carrier) {
  if (middle <= HexContacts::far_edge) return;
  const auto join = [&](int end) {
    for (const Bits more : pair_of(middle, end).full) {
      if ((more & carrier) == 0) add_full(group, end, carrier | more);
    }
  };
  for (const int cell : Cells(cells_reached_[middle] & ~carrier & ~contacts_->liberties(group)))
    join(cell);
  for (const int other : Cells(groups_reached_[middle] & ~bit(group))) join(first_group + other);
}

void HexConnections::add_full(int group, int end, Bits carrier) {
  if (are_edges(group, end)) return void(result_ = {0, carrier, carrier});
  Carriers& full = pair_of(group, end).full;
  if (full.has_one_within(carrier) || !full.add(carrier)) return;
  found_.push_back({group, end, carrier});
  if (end < first_group) return void(cells_reached_[group] |= bit(end));
  groups_reached_[group] |= bit(end - first_group);
  groups_reached_[end - first_group] |= bit(group);
}

void HexConnections::add_semi(int group, int end, Bits carrier) {
  constexpr int most_combined = 4;
  if (are_edges(group, end)) {
    if ((result_.must_play & ~carrier) != 0) result_.proof |= carrier;
    result_.must_play &= carrier;
    if (count(carrier) <= count(result_.wins_by_moving.value_or(carrier)))
      result_.wins_by_moving = carrier;
    return;
  }
  Pair& pair = pair_of(group, end);
  if (pair.full.has_one_within(carrier) || pair.semi.has_one_within(carrier)) return;
  pair.common &= carrier;
  if (pair.common == 0) combine(group, end, pair.semi.begin(), carrier, carrier, most_combined - 1);
  pair.semi.add(carrier);
}

// The OR rule, with up to `room` more of the semi-connections from `next` on.
void HexConnections::combine(int group, int end, const Bits* next, Bits all, Bits common,
                             int room) {
  const Pair& pair = pair_of(group, end);
  for (; next != pair.semi.end(); ++next) {
    if ((common & ~*next) == 0 || pair.full.has_one_within(all | *next)) continue;
    if ((common & *next) == 0) {
      add_full(group, end, all | *next);
    } else if (room > 1) {
      combine(group, end, next + 1, all | *next, common & *next, room - 1);
    }
  }
}

}  // namespace plybase
