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

class BlockOutput final : public LayerOutput {
 public:
  BlockOutput(GameInfo& game, const Workspace* workspace)
      : game_(game), workspace_(workspace), block_size_(classes_per_block(game)) {}

  TallyKind tally_kind() const override {
    return game_.has_random_values ? TallyKind::single_precision : TallyKind::minimax;
  }

  std::string pack(int pieces, std::span<const HeldShard> shards) const override {
    if (game_.is_past_horizon(pieces)) return {};

    Parcel message;
    BlockContent block;
    std::uint64_t next = shards[0]->info.first_class;
    for (const HeldShard& shard : shards) {
      for (const Part& part : shard->parts) {
        const PartView view = shard->view(part, bytes_of_tally(tally_kind()));
        for (Word first = 0, size = 0; first < part.classes; first += size) {
          size = std::min<std::uint64_t>(part.classes - first, block_size_ - next % block_size_);
          block.add_slice({part.occupied, size});
          add_classes(block, view, first, size, game_.stores_random_values(pieces));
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
    // Blocks are only appended, and a small cache hands them on while the processor still has them.
    database().execute("PRAGMA cache_size = -500; BEGIN");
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
      std::apply([&](auto&... column) { (reader.append_all(column), ...); },
                 fragment.class_columns());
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

  void add_classes(BlockContent& block, const PartView& part, Word first, std::size_t size,
                   bool with_random) const {
    const std::size_t before = block.keys.size();
    block.keys.resize(before + size + vector_slack);
    kernels().wide.list(part, first, size, &block.keys[before]);
    block.resize(before + size, with_random);
    const auto pack =
        game_.has_random_values ? kernels().pack_single_precision : kernels().pack_minimax;
    pack(part.values + first * bytes_of_tally(tally_kind()), before, block);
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
      message.put_all<BlockSlice>(block.slices);
      std::apply([&]<class... Item>(
                     std::vector<Item>&... column) { (message.put_all<Item>(column), ...); },
                 block.class_columns());
    }
    block.slices.clear();
    block.resize(0, false);
  }

  void join_if_complete(std::uint64_t first) {
    const auto fragments = boost::make_iterator_range(fragments_.lower_bound(first),
                                                      fragments_.lower_bound(first + block_size_));
    std::uint64_t classes = 0;
    for (const auto& [start, fragment] : fragments) classes += fragment.keys.size();
    if (classes < size_of_block(pieces_, first)) return;
    BlockContent block;
    for (const auto& [start, fragment] : fragments) block.append(fragment);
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
