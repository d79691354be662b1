#include "schema/compression.h"

// For ZSTD_c_literalCompressionMode, without which the fastest settings do no entropy coding.
#define ZSTD_STATIC_LINKING_ONLY
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <memory>

#include "base/errors.h"
#include "base/request_clock.h"

namespace plybase {
namespace {

using Compressor = std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)>;
using Unpacker = std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)>;

constexpr std::size_t chunk_bytes = 1 << 20;

template <class Context>
Context* allocated(Context* context) {
  if (context == nullptr) throw std::bad_alloc();
  return context;
}

Compressor new_compressor() {
  return {allocated(ZSTD_createCCtx()), ZSTD_freeCCtx};
}
Unpacker new_unpacker() {
  return {allocated(ZSTD_createDCtx()), ZSTD_freeDCtx};
}

std::size_t checked(std::size_t result) {
  if (ZSTD_isError(result) != 0) throw SystemError("zstd failed: {}", ZSTD_getErrorName(result));
  return result;
}

// On columns, higher levels take half as long again and gain under one percent, and short matches
// cost more than the bytes that they replace.
Compressor column_compressor(Repeats repeats) {
  Compressor compressor = new_compressor();
  const auto set = [&](ZSTD_cParameter parameter, int value) {
    return ZSTD_CCtx_setParameter(compressor.get(), parameter, value);
  };
  checked(set(ZSTD_c_compressionLevel, 1));
  checked(set(ZSTD_c_minMatch, 7));
  // That parameter is experimental, so a later zstd may refuse it.
  if (repeats == Repeats::few && ZSTD_isError(set(ZSTD_c_literalCompressionMode, 1)) == 0) {
    checked(set(ZSTD_c_targetLength, ZSTD_TARGETLENGTH_MAX));
    checked(set(ZSTD_c_hashLog, ZSTD_HASHLOG_MIN));
  }
  return compressor;
}

}  // namespace

std::string compress_frame(std::string_view bytes, Repeats repeats) {
  thread_local const Compressor for_few = column_compressor(Repeats::few);
  thread_local const Compressor for_many = column_compressor(Repeats::many);
  std::string frame(ZSTD_compressBound(bytes.size()), '\0');
  frame.resize(checked(ZSTD_compress2((repeats == Repeats::few ? for_few : for_many).get(),
                                      frame.data(), frame.size(), bytes.data(), bytes.size())));
  return frame;
}

std::optional<std::string> take_frame(std::string_view& data, std::size_t limit) {
  thread_local const Unpacker unpacker = new_unpacker();
  const std::size_t frame_bytes = ZSTD_findFrameCompressedSize(data.data(), data.size());
  if (ZSTD_isError(frame_bytes) != 0) return std::nullopt;
  const std::string_view frame = data.substr(0, frame_bytes);
  data.remove_prefix(frame_bytes);
  // The values for "unknown" and "error" are above any limit.
  const auto size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size > limit) return std::nullopt;
  std::string bytes(size, '\0');
  if (ZSTD_decompressDCtx(unpacker.get(), bytes.data(), size, frame.data(), frame.size()) != size) {
    return std::nullopt;
  }
  return bytes;
}

bool starts_like_zstd(std::string_view head) {
  // Any of sixteen kinds of skippable frame may come first, as in pzstd's files.
  const bool is_skippable =
      head.size() >= 4 && (head[0] & 0xF0) == 0x50 && head.substr(1, 3) == "\x2A\x4D\x18";
  return is_skippable || head.starts_with("\x28\xB5\x2F\xFD");
}

void compress_file(const Path& from, const Path& to) {
  const File source(from, File::Mode::read);
  const File target(to, File::Mode::write);
  const std::uint64_t size = source.size();
  const Compressor compressor = new_compressor();
  checked(ZSTD_CCtx_setParameter(compressor.get(), ZSTD_c_compressionLevel, 7));
  checked(ZSTD_CCtx_setParameter(compressor.get(), ZSTD_c_checksumFlag, 1));
  checked(ZSTD_CCtx_setPledgedSrcSize(compressor.get(), size));
  std::string buffer(chunk_bytes, '\0');
  for (std::uint64_t read = 0, written = 0; read < size; read += chunk_bytes) {
    const std::string chunk = source.read_at(read, chunk_bytes);
    const bool is_last = read + chunk_bytes >= size;
    ZSTD_inBuffer in{chunk.data(), chunk.size(), 0};
    for (bool more = true; more;) {
      ZSTD_outBuffer out{buffer.data(), buffer.size(), 0};
      const std::size_t unflushed = checked(ZSTD_compressStream2(
          compressor.get(), &out, &in, is_last ? ZSTD_e_end : ZSTD_e_continue));
      target.write_at(written, {buffer.data(), out.pos});
      written += out.pos;
      more = is_last ? unflushed != 0 : in.pos < in.size;
    }
  }
}

std::string unpack_file(const Connection& file, std::uint64_t bytes) {
  const auto damaged = [&](std::string_view cause) {
    return DamagedFile("{} is damaged: {}", file.label(), cause);
  };
  const Unpacker unpacker = new_unpacker();
  // By default zstd refuses the windows of `zstd --long`.
  checked(ZSTD_DCtx_setParameter(unpacker.get(), ZSTD_d_windowLogMax,
                                 ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound));
  std::string content(bytes, '\0');
  ZSTD_outBuffer out{content.data(), content.size(), 0};
  std::size_t rest_of_frame = 0;
  for (std::uint64_t read = 0; out.pos < out.size;) {
    const std::string chunk = file.file_bytes(read, ZSTD_DStreamInSize());
    if (chunk.empty() && rest_of_frame != 0) throw damaged("the compressed data is cut short");
    if (chunk.empty()) break;
    read += chunk.size();
    check_clock();
    for (ZSTD_inBuffer in{chunk.data(), chunk.size(), 0}; in.pos < in.size && out.pos < out.size;) {
      rest_of_frame = ZSTD_decompressStream(unpacker.get(), &out, &in);
      if (ZSTD_getErrorCode(rest_of_frame) == ZSTD_error_memory_allocation) throw std::bad_alloc();
      if (ZSTD_isError(rest_of_frame) != 0) {
        throw damaged(fmt::format("bad zstd data ({})", ZSTD_getErrorName(rest_of_frame)));
      }
    }
  }
  content.resize(out.pos);
  return content;
}

}  // namespace plybase
