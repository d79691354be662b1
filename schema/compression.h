// zstd, for the columns of a block and for whole `.zst` files.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/files.h"
#include "schema/sql.h"

namespace plybase {

// A `.zst` database is unpacked into memory, up to this size.
constexpr std::uint64_t max_unpacked_bytes = std::uint64_t{1} << 30;

// Not looking for repeats halves the time, and costs nothing where there are few.
enum class Repeats { few, many };

std::string compress_frame(std::string_view bytes, Repeats repeats);
// Unpacks the frame at the front of `data` and takes it off. Nothing if the frame is broken or
// holds more than `limit` bytes.
std::optional<std::string> take_frame(std::string_view& data, std::size_t limit);

bool starts_like_zstd(std::string_view head);
void compress_file(const Path& from, const Path& to);
// The first `bytes` bytes of what a `.zst` file holds, or all if it holds fewer.
// Throws DamagedFile if the file is broken or cut before that point.
std::string unpack_file(const Connection& file, std::uint64_t bytes);

}  // namespace plybase
