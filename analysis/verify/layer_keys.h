// The classes of one layer, in stored order, and those of the layer that follows by the plain
// rules.
#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "games/rules.h"

namespace plybase {

class LayerKeys {
 public:
  std::size_t size() const { return movers_.size(); }
  void reserve(std::size_t classes) { movers_.reserve(classes); }
  // In stored order, and not while other threads use the layer.
  void append(Position position);
  Position position(std::size_t index) const;

  std::optional<std::size_t> find(Position canonical) const {
    const auto number = slice_numbers_.find(canonical.occupied());
    if (number == slice_numbers_.end()) return std::nullopt;
    const Slice& slice = slices_[number->second];
    const std::uint32_t* at = &movers_[slice.begin];
    // A binary search without branches, which would be mispredicted half of the time.
    for (std::size_t size = slice.end - slice.begin; size > 1; size -= size / 2) {
      at += at[size / 2] <= canonical.mover ? size / 2 : 0;
    }
    return *at == canonical.mover ? std::optional<std::size_t>(at - movers_.data()) : std::nullopt;
  }

  // The classes that a placement leads to, from these or after their pass.
  LayerKeys children(const Rules& rules) const;

 private:
  struct Slice {
    Bits occupied;
    std::size_t begin;
    std::size_t end;
  };

  std::vector<Slice> slices_;
  std::unordered_map<Bits, std::size_t> slice_numbers_;
  // Stored games have at most 32 cells.
  std::vector<std::uint32_t> movers_;
};

}  // namespace plybase
