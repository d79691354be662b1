// Wins by threats alone, each of which leaves the other side one move: the VCF of Gomoku. Only for
// games in which a piece may go anywhere and a line wins.
#pragma once

#include "search/exact/attack_table.h"
#include "search/exact/needs.h"

namespace plybase {

// Relevance zones, after Wu and Lin. A win stands, at the same length, if the loser is given
// further pieces: one outside the first zone, a second outside the second, and a third outside the
// third. Each zone holds the one before it.
//
// Such a piece can spoil a win in just two ways. It may take a cell that the winner uses, so those
// cells are in every zone. Or it may let the loser fill a line first, which around() rules out.
// The zones of a tree are then the union of its nodes' zones.
struct Zones {
  std::array<Bits, 3> cells{};

  PLYBASE_INLINE static Zones all(Bits some = ~Bits{0}) { return {{some, some, some}}; }
  // `cells`, and the loser's needs of at least `least` cells that those pieces and `moves` of its
  // own would fill. If that takes n of the pieces, the need has at most n + `moves` cells, and so
  // lies in the nth zone and all later ones. But the last of any n pieces is outside one of those.
  PLYBASE_INLINE static Zones around(Bits cells, const Rules& rules, Bits winner, Bits loser,
                                     int moves, int least = 0) {
    Zones zones = all(cells);
    for (const Bits line : rules.lines()) {
      const Bits need = (line & winner) == 0 ? line & ~loser : 0;
      const int size = count(need);
      for (int i = 0; i < std::ssize(zones.cells); ++i)
        zones.cells[i] |= size >= least && size <= i + 1 + moves ? need : 0;
    }
    return zones;
  }

  PLYBASE_INLINE void add(const Zones& other) {
    for (std::size_t i = 0; i < cells.size(); ++i) cells[i] |= other.cells[i];
  }
  // What is left to hold once the loser has had the first of those pieces: the next one counts as
  // the second, and the one after as the third. Nothing is known of a fourth.
  PLYBASE_INLINE Zones after_one() const { return {{cells[1], cells[2], ~Bits{0}}}; }
};

struct Win {
  // Of the winner's own.
  int moves = AttackEntry::never;
  Zones zones{};

  PLYBASE_INLINE explicit operator bool() const { return moves != AttackEntry::never; }
};

// Each reply is forced, so one line of play is a whole proof. A reply may itself be a threat, and
// then the next move must both block and threaten. It gives up after a fixed effort, so it may miss
// a win.
template <bool IsFast>
class ThreatSearch {
 public:
  // Neither side may have a threat already. The memory from `room` on is free.
  PLYBASE_INLINE static Win find(const Rules& rules, Position position, Needs own, Needs other,
                                 Bits* room, int moves) {
    return ThreatSearch(rules, own, other).child(position, room, std::min(moves, most_moves));
  }

 private:
  static constexpr int most_moves = 12;
  static constexpr int most_nodes = 40;

  PLYBASE_INLINE ThreatSearch(const Rules& rules, Needs own, Needs other)
      : rules_(rules), own_(own), other_(other) {}

  PLYBASE_INLINE Win child(Position position, Bits* room, int moves) {
    if (moves < 2 || ++nodes_ > most_nodes) return {};
    return IsFast ? search_fast(position, room, moves) : search_plain(position, room, moves);
  }
  PLYBASE_FAST_TARGET Win search_fast(Position position, Bits* room, int moves) {
    return search(position, room, moves);
  }
  [[gnu::noinline]] Win search_plain(Position position, Bits* room, int moves) {
    return search(position, room, moves);
  }

  PLYBASE_INLINE Win search(Position position, Bits* room, int moves) {
    // The cells in one need of two cells, in several, and in a need of three.
    Bits once = 0;
    Bits twice = 0;
    Bits triples = 0;
    Bits* end = room;
    for (const Bits old : own_) {
      const Bits need = (old & position.opponent) == 0 ? old & ~position.mover : 0;
      triples |= count(need) == 3 ? need : 0;
      if (count(need) != 2) continue;
      twice |= once & need;
      once |= * end++ = need;
    }
    if (once == 0) return {};
    Bits forced = 0;
    for (const Bits old : other_) {
      const Bits need = (old & position.mover) == 0 ? old & ~position.opponent : 0;
      forced |= has_several(need) ? 0 : need;
    }
    if (has_several(forced)) return {};
    const Bits threatening = forced != 0 ? once & forced : twice | (once & triples);
    for (const Bits cells : {threatening & twice, threatening & ~twice}) {
      for (const int cell : Cells(cells)) {
        Bits replies = 0;
        for (const Bits need : Needs(room, end)) replies |= has(need, cell) ? need ^ bit(cell) : 0;
        const Bits own = position.mover | bit(cell);
        Win win = has_several(replies) ? Win{1}
                                       : child({own, position.opponent | replies}, end, moves - 1);
        if (!win) continue;
        win.zones.add(Zones::around(replies | bit(cell), rules_, own, position.opponent, 1));
        ++win.moves;
        return win;
      }
    }
    return {};
  }

  const Rules& rules_;
  Needs own_;
  Needs other_;
  int nodes_ = 0;
};

}  // namespace plybase
