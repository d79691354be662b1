// What the block encoder and decoder agree on.
//
// Near the end of a game most random-play values are those of the minimax result, or simple
// fractions. So each of a class's three numbers is taken relative to that result and has a kind:
// zero takes no space, a round number one byte, and any other number its own bytes, uncompressed.
#pragma once

#include "schema/block.h"

namespace plybase::block_coding {

enum Kind : unsigned { zero = 0, round = 1, other = 2 };

// A round chance is a multiple of 1/144, and a round random_score is within about 5 of `score` and
// a multiple of 1/24.
constexpr int round_chance = chance_steps / 144;
constexpr int round_score = score_steps / 24;
constexpr int round_score_bias = 128;

// The bytes of a random_score of the kind `other`, which is stored plus max_score.
constexpr int score_bytes(int max_score) {
  return 2 * max_score * score_steps < 1 << 16 ? 2 : 3;
}

inline void require(bool condition) {
  if (!condition) throw BadBlock();
}

inline std::uint64_t take_varint(std::string_view& bytes) {
  std::uint64_t value = 0;
  for (int shift = 0;; shift += 7) {
    require(!bytes.empty() && shift < 64);
    const auto byte = static_cast<unsigned char>(bytes.front());
    bytes.remove_prefix(1);
    value |= std::uint64_t{byte & 127U} << shift;
    if (byte < 128) return value;
  }
}

}  // namespace plybase::block_coding
