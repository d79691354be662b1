#include "builder/storage/checkpoints.h"

#include "builder/shards/parcel.h"
#include "builder/shards/tally.h"
#include "schema/hash.h"

namespace plybase {
namespace {

// Checkpoints hold these structs as they lie in memory. A change to any of them, or to what a field
// means, needs the next number here, so that older checkpoints are passed over and not misread.
constexpr int layout_version = 4;
static_assert(sizeof(LayerSize) == 40 && sizeof(ShardInfo) == 64 && sizeof(Part) == 48 &&
                  sizeof(MinimaxTally) == 2 && sizeof(SingleTally) == 16,
              "the layout of the checkpoints has changed: raise layout_version");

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

std::unique_ptr<CheckpointWriter> Checkpoints::write_keys(int pieces) const {
  return std::make_unique<CheckpointWriter>(keys_path(pieces), identity("keys", pieces));
}

std::unique_ptr<CheckpointReader> Checkpoints::read_keys(int pieces) const {
  return std::make_unique<CheckpointReader>(keys_path(pieces), identity("keys", pieces));
}

std::unique_ptr<CheckpointWriter> Checkpoints::write_values(const Layer& layer, int slot) const {
  return std::make_unique<CheckpointWriter>(values_path(slot),
                                            identity("values", layer.fingerprint()));
}

std::unique_ptr<CheckpointReader> Checkpoints::read_values(const Layer& layer, int slot) const {
  return std::make_unique<CheckpointReader>(values_path(slot),
                                            identity("values", layer.fingerprint()));
}

void Checkpoints::write_sizes(const std::vector<LayerSize>& sizes) const {
  CheckpointWriter(folder_ / "sizes", identity("sizes", 0))
      .finish(Parcel().put_all<LayerSize>(sizes).take());
}

std::vector<LayerSize> Checkpoints::read_sizes() const {
  const CheckpointReader reader(folder_ / "sizes", identity("sizes", 0));
  std::vector<LayerSize> sizes;
  if (reader.is_whole()) ParcelReader(reader.note()).append_all(sizes);
  return sizes;
}

void Checkpoints::sync_keys(int pieces) const {
  for (const Path& path : {keys_path(pieces), folder_ / "sizes", folder_})
    File(path, File::Mode::inspect).sync();
}

void Checkpoints::remove_keys(int pieces) const {
  std::filesystem::remove(keys_path(pieces));
}

void Checkpoints::remove() const {
  std::filesystem::remove_all(folder_);
}

Path Checkpoints::keys_path(int pieces) const {
  return folder_ / fmt::format("keys-{}", pieces);
}

Path Checkpoints::values_path(int slot) const {
  return folder_ / fmt::format("values-{}", slot);
}

std::uint64_t Checkpoints::identity(std::string_view content, std::uint64_t number) const {
  return Hasher().text(content).number(number).result(seed_);
}

}  // namespace plybase
