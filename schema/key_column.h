// The first column of a block: which classes it holds. A lookup wants one key of thousands, so the
// keys stay as the differences that the file has, with a mark at every so many to start from.
#pragma once

#include <exception>
#include <optional>
#include <string>
#include <vector>

#include "games/geometry.h"

namespace plybase {

// Thrown for bytes that no encoder wrote.
struct BadBlock : std::exception {
  const char* what() const noexcept override { return "a block is malformed"; }
};

constexpr std::size_t max_block_classes = 1 << 16;

// A key is the mover's pieces with the empty cells squeezed out.
Position position_in_slice(Bits occupied, Bits key);
Bits key_in_slice(Position position);

class KeyColumn {
 public:
  KeyColumn(std::string bytes, const Geometry& board);

  const std::string& bytes() const { return bytes_; }
  std::size_t size() const { return marks_.back().index; }
  std::size_t bytes_held() const { return bytes_.capacity() + marks_.capacity() * sizeof(Mark); }
  Position position(std::size_t index) const;
  std::vector<Position> positions() const;
  std::optional<std::size_t> find(Position canonical) const;

 private:
  // A class, and where the difference to the next one begins. Each slice starts with a mark, and a
  // last one stands for the end.
  struct Mark {
    Bits occupied;
    Bits key;
    std::uint32_t index;
    std::uint32_t offset;
  };

  std::string_view differences_after(const Mark& mark) const {
    return std::string_view(bytes_).substr(mark.offset);
  }

  std::string bytes_;
  std::vector<Mark> marks_;
};

}  // namespace plybase
