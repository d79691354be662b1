#include "builder/storage/checkpoints.h"

#include <cstring>

#include "base/errors.h"
#include "builder/walk/tally.h"
#include "schema/hash.h"

namespace plybase {
namespace {

// Checkpoints hold these structs as they lie in memory. A change to any of them, or to what a field
// means, needs the next number here, so that older checkpoints are passed over and not misread.
constexpr int layout_version = 2;
static_assert(sizeof(LayerSize) == 40 && sizeof(Slice) == 32 && sizeof(RankedWord) == 8 &&
                  sizeof(MinimaxTally) == 2 && sizeof(SingleTally) == 16,
              "the layout of the checkpoints has changed: raise layout_version");

// The note of a key file is the layer's size and then its slices.
LayerSize size_in(const CheckpointReader& reader) {
  LayerSize size;
  ensure(reader.note().size() >= sizeof size, "a checkpoint lacks its layer's size");
  std::memcpy(&size, reader.note().data(), sizeof size);
  return size;
}

}  // namespace

Checkpoints::Checkpoints(Path folder, std::string_view description)
    : folder_(std::move(folder)), seed_(hash_bytes(description, layout_version)) {
  std::filesystem::create_directories(folder_);
  // Files of another layout would fail their hashes, but nothing would say why.
  const Path label = folder_ / "layout-version";
  const std::string version = std::to_string(layout_version) + '\n';
  has_other_layout_ =
      !std::filesystem::is_empty(folder_) &&
      (!std::filesystem::exists(label) || File(label, File::Mode::read).read_at(0, 16) != version);
  if (has_other_layout_) {
    remove();
    std::filesystem::create_directories(folder_);
  }
  if (!std::filesystem::exists(label)) File(label, File::Mode::write).write_at(0, version);
}

std::unique_ptr<CheckpointWriter> Checkpoints::begin_keys(int pieces) const {
  return std::make_unique<CheckpointWriter>(keys_path(pieces), identity("keys", pieces));
}

void Checkpoints::finish_keys(CheckpointWriter& writer, const LayerSize& size,
                              const std::vector<Slice>& slices) {
  writer.finish(std::string(bytes_of<LayerSize>({&size, 1})).append(bytes_of<Slice>(slices)));
}

std::optional<LayerSize> Checkpoints::check_keys(int pieces) const {
  const CheckpointReader reader(keys_path(pieces), identity("keys", pieces));
  return reader.read_body(nullptr) ? std::optional(size_in(reader)) : std::nullopt;
}

void Checkpoints::load_keys(int pieces, Layer& layer) const {
  const CheckpointReader reader(keys_path(pieces), identity("keys", pieces));
  layer.words.grow_and_discard(reader.body_bytes() / sizeof(RankedWord) + 1);
  if (!reader.read_body(reinterpret_cast<char*>(layer.words.data()))) {
    throw SystemError("the checkpoint {} changed during the build; run the same command again",
                      label_of(keys_path(pieces)));
  }
  layer.size = size_in(reader);
  layer.slices.resize(layer.size.slices);
  if (layer.slices.empty()) return;
  std::memcpy(layer.slices.data(), &reader.note()[sizeof(LayerSize)],
              layer.slices.size() * sizeof(Slice));
}

std::unique_ptr<CheckpointWriter> Checkpoints::begin_values(int pieces) const {
  return std::make_unique<CheckpointWriter>(values_path(pieces), identity("values", pieces));
}

bool Checkpoints::load_values(int pieces, std::span<char> into) const {
  const CheckpointReader reader(values_path(pieces), identity("values", pieces));
  return reader.body_bytes() == into.size() && reader.read_body(into.data());
}

void Checkpoints::remove() const {
  std::filesystem::remove_all(folder_);
}

Path Checkpoints::keys_path(int pieces) const {
  return folder_ / fmt::format("keys-{}", pieces);
}

Path Checkpoints::values_path(int pieces) const {
  return folder_ / (pieces % 2 == 0 ? "values-even" : "values-odd");
}

std::uint64_t Checkpoints::identity(std::string_view content, int pieces) const {
  return Hasher().text(content).number(pieces).result(seed_);
}

}  // namespace plybase
