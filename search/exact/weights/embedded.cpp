// The weights as a part of the program. The system reads only the pages that a search touches.
#include "search/exact/nnue.h"

#define PLYBASE_EMBED(name, file)                                                     \
  asm(".pushsection .rodata\n.balign 64\n.local " #name "\n" #name                    \
      ":\n"                                                                           \
      ".incbin \"" PLYBASE_WEIGHTS_FOLDER "/" file "\"\n.local " #name "_end\n" #name \
      "_end:\n.popsection");                                                          \
  extern "C" [[gnu::visibility("hidden")]] const std::byte name[];                    \
  extern "C" [[gnu::visibility("hidden")]] const std::byte name##_end[]

// NOLINTBEGIN(modernize-avoid-c-arrays, bugprone-macro-parentheses): the files give the sizes
PLYBASE_EMBED(plybase_weights_6x6, "othello-6x6.nnue");
PLYBASE_EMBED(plybase_weights_8x8, "othello-8x8.nnue");
// NOLINTEND(modernize-avoid-c-arrays, bugprone-macro-parentheses)

namespace plybase {

std::span<const std::byte> fitted_weights(const Geometry& board) {
  if (board.width() == 6 && board.height() == 6)
    return {+plybase_weights_6x6, +plybase_weights_6x6_end};
  if (board.width() == 8 && board.height() == 8)
    return {+plybase_weights_8x8, +plybase_weights_8x8_end};
  return {};
}

}  // namespace plybase
