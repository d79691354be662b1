// The weights as files of the JavaScript package, so that only a page that solves Othello loads
// them.
#include <fmt/format.h>

#include <map>

#include "base/files.h"
#include "base/large_array.h"
#include "search/exact/nnue.h"

namespace plybase {

std::span<const std::byte> fitted_weights(const Geometry& board) {
  const Path path = fmt::format("/shipped/othello-{}x{}.nnue", board.width(), board.height());
  if (!std::filesystem::exists(path)) return {};
  require_shipped_file(path);
  static std::map<Path, LargeArray<std::byte>> loaded;
  LargeArray<std::byte>& weights = loaded[path];
  if (weights.size() == 0) {
    const File file(path, File::Mode::read);
    const std::string bytes = file.read_at(0, file.size());
    weights.grow_and_discard(bytes.size());
    std::memcpy(weights.data(), bytes.data(), bytes.size());
  }
  return {weights.data(), weights.size()};
}

}  // namespace plybase
