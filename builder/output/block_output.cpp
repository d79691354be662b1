// Blocks begin at fixed classes of a layer, wherever its shards do. The thread that has all of a
// block seals it. Fragments of the others go to the writer, which joins them.
#include <boost/range/iterator_range_core.hpp>
#include <map>

#include "builder/output/game_output.h"
#include "builder/shards/parcel.h"
#include "schema/game_table.h"
#include "schema/packed_layout.h"

namespace plybase {
namespace {

template <class Value>
void add_classes(BlockContent& block, const Part& part, const PartView& view, Word first,
                 std::size_t size, bool with_random) {
  const std::size_t before = block.keys.size();
  block.add_slice({part.occupied, static_cast<std::uint32_t>(size)});
  block.keys.resize(before + size + vector_slack);
  kernels().wide.list(view, first, size, &block.keys[before]);
  block.keys.resize(before + size);
  block.values.resize(before + size);
  const Value* seen_by_parents = reinterpret_cast<const Value*>(view.values) + first;
  PackedValues* packed = &block.values[before];
  // In steps that the compiler can each do on whole vectors.
  std::array<Value, 256> own;
  for (std::size_t done = 0; done < size; done += own.size(), packed += own.size()) {
    const std::size_t some = std::min(own.size(), size - done);
    for (std::size_t i = 0; i < some; ++i) own[i].set_turned(seen_by_parents[done + i], -1);
    for (std::size_t i = 0; i < some; ++i) {
      packed[i].score = static_cast<std::int8_t>(own[i].best_score());
      packed[i].distance = static_cast<std::uint8_t>(own[i].best_distance());
    }
    if constexpr (Value::has_random) {
      for (std::size_t i = 0; i < (with_random ? some : 0); ++i)
        packed[i].round_random(own[i].sums[Value::win], own[i].sums[Value::loss],
                               own[i].sums[Value::score]);
    }
  }
}

class BlockOutput final : public LayerOutput {
 public:
  BlockOutput(GameInfo& game, const Workspace* workspace)
      : game_(game), workspace_(workspace), block_size_(classes_per_block(game)) {}

  TallyKind tally_kind() const override {
    return game_.has_random_values ? TallyKind::single_precision : TallyKind::minimax;
  }

  std::string pack(int pieces, std::span<const HeldShard> shards) const override {
    if (game_.is_past_horizon(pieces)) return {};
    const auto add = game_.has_random_values ? add_classes<SingleTally> : add_classes<MinimaxTally>;
    Parcel message;
    BlockContent block;
    std::uint64_t next = shards[0]->info.first_class;
    for (const HeldShard& shard : shards) {
      for (const Part& part : shard->parts) {
        const PartView view = shard->view(part, bytes_of_tally(tally_kind()));
        for (Word first = 0, size = 0; first < part.classes; first += size) {
          size = std::min<std::uint64_t>(part.classes - first, block_size_ - next % block_size_);
          add(block, part, view, first, size, game_.stores_random_values(pieces));
          next += size;
          if (next % block_size_ == 0) post(pieces, block, next, message);
        }
      }
    }
    if (!block.keys.empty()) post(pieces, block, next, message);
    return message.take();
  }

  void begin_layer(int pieces) override {
    if (!std::exchange(has_begun_, true)) delete_game(database(), game_.id);
    if (game_.is_past_horizon(pieces)) return;
    pieces_ = pieces;
    database().execute("BEGIN");
    writer_.emplace(database(), game_, pieces);
  }

  void take(std::string_view message) override {
    for (ParcelReader reader(message); reader.has_more();) {
      const auto first = reader.get<std::uint64_t>();
      if (reader.get<bool>()) {
        write({std::string(reader.get_text()),
               reader.get<std::uint64_t>(),
               reader.get<std::uint64_t>(),
               {std::string(reader.get_text()), reader.get<std::uint64_t>()}});
        continue;
      }
      BlockContent& fragment = fragments_[first];
      reader.append_all(fragment.slices);
      reader.append_all(fragment.keys);
      reader.append_all(fragment.values);
      join_if_complete(first - first % block_size_);
    }
  }

  void end_layer() override {
    if (!writer_) return;
    ensure(fragments_.empty(), "a block lacks some of its classes");
    LayerInfo& layer = layer_of(pieces_);
    layer.digest = writer_->digest();
    writer_.reset();
    write_layer(database(), game_.id, layer);
    database().execute("COMMIT");
  }

  bool go_on_from(int pieces) override {
    std::vector<LayerInfo> written = read_layers(database(), game_.id);
    const auto is_before = [&](const LayerInfo& layer) { return layer.pieces < pieces; };
    std::erase_if(written, is_before);
    if (std::ssize(written) !=
            std::ssize(game_.layers) - std::ranges::count_if(game_.layers, is_before) ||
        !are_whole(*open_store(database(), game_), written))
      return false;
    std::copy_backward(written.begin(), written.end(), game_.layers.end());
    delete_packed_layers_before(database(), game_.id, pieces);
    return has_begun_ = true;
  }

  void sync() override { workspace_->sync(); }

  void finish(Progress& /*progress*/) override {
    game_.digest = game_.digest_with(0);
    write_game(database(), game_);
  }

 private:
  const Connection& database() const { return workspace_->database(); }
  LayerInfo& layer_of(int pieces) const {
    return game_.layers[pieces - game_.layers.front().pieces];
  }
  std::uint64_t size_of_block(int pieces, std::uint64_t first) const {
    return std::min(block_size_, layer_of(pieces).classes - first);
  }

  // Empties `block`, whose classes end before `next`.
  void post(int pieces, BlockContent& block, std::uint64_t next, Parcel& message) const {
    const std::uint64_t first = next - block.keys.size();
    const bool is_whole =
        first % block_size_ == 0 && block.keys.size() == size_of_block(pieces, first);
    message.put(first).put(is_whole);
    if (is_whole) {
      const SealedBlock sealed = seal_block(game_, block, first);
      message.put_text(sealed.key).put(sealed.class_id).put(sealed.checksum);
      message.put_text(sealed.encoded.data).put(sealed.encoded.content_hash);
    } else {
      message.put_all<BlockSlice>(block.slices)
          .put_all<Bits>(block.keys)
          .put_all<PackedValues>(block.values);
    }
    block.slices.clear();
    block.keys.clear();
    block.values.clear();
  }

  void join_if_complete(std::uint64_t first) {
    const auto fragments = boost::make_iterator_range(fragments_.lower_bound(first),
                                                      fragments_.lower_bound(first + block_size_));
    std::uint64_t classes = 0;
    for (const auto& [start, fragment] : fragments) classes += fragment.keys.size();
    if (classes < size_of_block(pieces_, first)) return;
    BlockContent block;
    for (const auto& [start, fragment] : fragments) {
      for (const BlockSlice& slice : fragment.slices) block.add_slice(slice);
      block.keys.insert(block.keys.end(), fragment.keys.begin(), fragment.keys.end());
      block.values.insert(block.values.end(), fragment.values.begin(), fragment.values.end());
    }
    fragments_.erase(fragments.begin(), fragments.end());
    write(seal_block(game_, block, first));
  }

  void write(const SealedBlock& block) {
    writer_.value().write(block);
    if (++blocks_written_ % 1024 == 0) workspace_->start_sync();
  }

  GameInfo& game_;
  const Workspace* workspace_;
  std::uint64_t block_size_;
  bool has_begun_ = false;
  // Of the layer that is being written.
  int pieces_ = 0;
  std::optional<BlockWriter> writer_;
  // By their first class.
  std::map<std::uint64_t, BlockContent> fragments_;
  std::uint64_t blocks_written_ = 0;
};

}  // namespace

std::unique_ptr<LayerOutput> make_block_output(GameInfo& game, const Workspace* workspace) {
  return std::make_unique<BlockOutput>(game, workspace);
}

}  // namespace plybase
