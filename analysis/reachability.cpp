#include "analysis/reachability.h"

#include <algorithm>

namespace plybase {

Reachability::Reachability(CellOracle& oracle)
    : oracle_(oracle), rules_(oracle.rules()), guide_(rules_), unmoves_(rules_) {
  const std::vector<Symmetry>& symmetries = rules_.geometry().symmetries();
  for (std::size_t a = 0; a < symmetries.size(); ++a) {
    for (std::size_t b = 0; b < symmetries.size(); ++b) {
      const auto is_both = [&](const Symmetry& one) {
        for (int cell = 0; cell < rules_.geometry().cells(); ++cell) {
          if (one.image(cell) != symmetries[a].image(symmetries[b].image(cell))) return false;
        }
        return true;
      };
      composed_[a][b] =
          static_cast<int>(std::ranges::find_if(symmetries, is_both) - symmetries.begin());
    }
  }
  constexpr std::uint64_t least_entries = 1 << 12;
  std::uint64_t entries = std::bit_floor(
      std::clamp<std::uint64_t>(std::min(16 * oracle.stored_game()->classes(),
                                         memory_for(MemoryUse::table) / 2 / sizeof(Known)),
                                least_entries, 1 << 20));
  while (entries > least_entries && !claim_.try_resize(entries * sizeof(Known))) entries /= 2;
  known_.grow_and_discard(entries);
}

bool Reachability::is_needed_for(const Rules& rules) {
  return rules.has_passes() || rules.geometry().orientations(rules.start()) > 1;
}

// The identity comes first.
bool Reachability::can_arise(const State& state) {
  return has(forms_of(state.position), state.to_move == Side::first ? 0 : most_symmetries);
}

std::vector<Move> Reachability::moves_to(State state) {
  std::vector<Move> moves;
  while (state != rules_.start_state()) {
    const std::vector<Parent> parents = parents_of(state.position);
    const auto parent = std::ranges::find_if(parents, [&](const Parent& one) {
      return can_arise({one.position, other(state.to_move)});
    });
    ensure(parent != parents.end(), "a position that arises has no parent that does");
    moves.push_back(parent->move);
    state = {parent->position, other(state.to_move)};
  }
  std::ranges::reverse(moves);
  return moves;
}

std::vector<Reachability::Parent> Reachability::parents_of(Position position) {
  std::vector<Parent> parents;
  if (rules_.status(position.passed()) == Status::pass)
    parents.push_back({position.passed(), pass_move});
  for (const int cell : Cells(position.opponent)) {
    const std::span<const Position> candidates = unmoves_.before(position, cell);
    pacer_.add(candidates.size());
    if (candidates.empty() || !guide_.can_grow(position.occupied() ^ bit(cell))) continue;
    for (const Position before : candidates) {
      if (rules_.place(before, cell) == position && has(rules_.placements(before), cell))
        parents.push_back({before, cell});
    }
  }
  return parents;
}

Reachability::Forms Reachability::forms_of(Position position) {
  const auto [canonical, symmetry] = rules_.geometry().canonical(position);
  Known& known = known_[hash_of(canonical) & (known_.size() - 1)];
  if (known.canonical != canonical || canonical == Position())
    known = {canonical, forms_of_class(canonical)};
  const std::ptrdiff_t to_class = symmetry - rules_.geometry().symmetries().data();
  Forms forms = 0;
  for (const int form : Cells(known.forms)) {
    const int from_class = form % most_symmetries;
    forms |= bit(form - from_class + composed_[from_class][to_class]);
  }
  return forms;
}

Reachability::Forms Reachability::forms_of_class(Position canonical) {
  if (canonical.pieces() < rules_.start().pieces() || !oracle_.has_class(canonical)) return 0;
  Forms forms = 0;
  // A move changes the side, and no symmetry.
  for (const Parent& parent : parents_of(canonical))
    forms |= std::rotl(forms_of(parent.position), most_symmetries);
  for (int form = 0; const Symmetry& symmetry : rules_.geometry().symmetries())
    forms |= Bits{symmetry.apply(canonical) == rules_.start()} << form++;
  return forms;
}

}  // namespace plybase
