// Virtual connections, by Anshelevich's H-search. A side has a full connection between two ends if
// it can join them within some free cells, the carrier, even when the opponent moves first. It has
// a semi-connection if it can do so by moving first.
//
// - AND: two full connections with a common end and carriers apart make one from end to end. That
// is
//   full if the common end is a group, and semi if it is a free cell, which joins the carrier.
// - OR: semi-connections whose carriers have no cell in common make a full one.
//
// Only those that begin at a group or an edge are kept, which is far less work and finds nearly as
// much.
#pragma once

#include <optional>
#include <vector>

#include "search/scores/hex_contacts.h"

namespace plybase {

class HexConnections {
 public:
  struct Result {
    // The opponent loses at once unless it takes one of these. So none means that the side has won.
    Bits must_play;
    // The carriers that show it.
    Bits proof;
    // The smallest carrier of a win for the side, if it moves first.
    std::optional<Bits> wins_by_moving;
  };

  explicit HexConnections(const HexBoard& board) : board_(board) {}

  Result between_edges(const HexContacts& contacts);

 private:
  // An end is a free cell, or this plus a group.
  static constexpr int first_group = max_cells;
  static constexpr int most_ends = first_group + HexContacts::most_groups;

  // None of them holds another.
  class Carriers {
   public:
    const Bits* begin() const { return all_.data(); }
    const Bits* end() const { return all_.data() + size_; }
    void clear() { size_ = 0; }
    bool has_one_within(Bits cells) const;
    // False if it is full of smaller ones.
    bool add(Bits carrier);

   private:
    int size_ = 0;
    std::array<Bits, 8> all_;
  };

  struct Pair {
    Carriers full;
    Carriers semi;
    // What all semi-connections so far have in common.
    Bits common;
  };

  struct Found {
    int group;
    int end;
    Bits carrier;
  };

  Pair& pair_of(int group, int end) {
    return end >= first_group && end - first_group < group
               ? pairs_[end - first_group][first_group + group]
               : pairs_[group][end];
  }
  static bool are_edges(int group, int end) {
    return end >= first_group && group + end - first_group == 1;
  }

  void begin(const HexContacts& contacts);
  void extend_from_cell(int group, int cell, Bits carrier);
  void extend_through(int middle, int group, Bits carrier);
  void add_full(int group, int end, Bits carrier);
  void add_semi(int group, int end, Bits carrier);
  void combine(int group, int end, const Bits* next, Bits all, Bits common, int room);

  const HexBoard& board_;
  const HexContacts* contacts_ = nullptr;
  Result result_{};
  std::array<std::array<Pair, most_ends>, HexContacts::most_groups> pairs_;
  // The cells and the groups to which each group has a full connection.
  std::array<Bits, HexContacts::most_groups> cells_reached_;
  std::array<Bits, HexContacts::most_groups> groups_reached_;
  // The free neighbours of each cell, and the cells with which it has two in common.
  std::array<Bits, max_cells> beside_;
  std::array<Bits, max_cells> bridged_;
  std::vector<Found> found_;
};

}  // namespace plybase
