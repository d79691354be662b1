#include "search/exact/nnue.h"

namespace plybase {
namespace {

// NOLINTBEGIN(modernize-avoid-c-arrays): the files give the sizes
constexpr std::int16_t othello_6x6[] = {
#include "search/exact/weights/othello-6x6.txt"
};
constexpr std::int16_t othello_8x8[] = {
#include "search/exact/weights/othello-8x8.txt"
};
// NOLINTEND(modernize-avoid-c-arrays)

}  // namespace

Nnue Nnue::fitted_to(std::string_view board) {
  if (board == "othello-6x6") return Nnue(othello_6x6);
  if (board == "othello-8x8") return Nnue(othello_8x8);
  return {};
}

}  // namespace plybase
