#include "builder/walk/forward.h"

#include <malloc.h>
#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_sort.h>

#include <functional>
#include <mutex>

#include "builder/cpu/slice_finder.h"

namespace plybase {
namespace {

// The slices of one layer to be filled, and how to fill each.
struct Targets {
  std::vector<Word> slices;
  std::uint64_t links = 0;
  std::function<void(std::size_t index, SliceFinder&)> fill;
};

class ForwardPass {
 public:
  ForwardPass(const Rules& rules, const Checkpoints& checkpoints, const MemoryPlan& memory,
              LayerCheck check_layers, Progress& progress)
      : check_layers_(std::move(check_layers)),
        rules_(rules),
        checkpoints_(checkpoints),
        memory_(memory),
        progress_(progress),
        finders_(std::cref(rules)) {}

  std::vector<LayerSize> run() {
    resume();
    if (sizes_.empty()) {
      const Position start = rules_.start();
      add_layer(start.pieces(), {{slice_of(rules_.geometry(), start.occupied())},
                                 1,
                                 [&](std::size_t, SliceFinder& finder) { finder.add(start); }});
    }
    // An empty layer marks the end, in the checkpoints too.
    while (sizes_.back().classes != 0) add_next_layer();
    sizes_.pop_back();
    return sizes_;
  }

 private:
  void resume() {
    int pieces = rules_.start().pieces();
    for (; const auto size = checkpoints_.check_keys(pieces); ++pieces) {
      sizes_.push_back(*size);
      classes_found_ += size->classes;
      if (size->classes == 0) break;
    }
    if (sizes_.empty()) return;
    progress_.note("resuming " + rules_.name() + " from the positions with " +
                   std::to_string(pieces - 1) + " pieces");
    if (sizes_.back().classes == 0) return;
    memory_.check_backward(sizes_);
    Layer layer;
    checkpoints_.load_keys(pieces - 1, layer);
    open_.resize(layer.slices.size());
    tbb::parallel_for(std::size_t{0}, open_.size(), [&](std::size_t index) {
      const Slice& slice = layer.slices[index];
      open_[index] = finders_.local().reopen(slice.occupied, layer.keys(slice), slice.classes);
    });
  }

  std::vector<Link> links_onward(int pieces) const {
    std::vector<std::size_t> first_link(open_.size() + 1);
    for (std::size_t parent = 0; parent < open_.size(); ++parent) {
      const OpenSlice& slice = open_[parent];
      first_link[parent + 1] = first_link[parent] + (slice.size == 0 ? 0 : count(slice.candidates));
    }
    memory_.check_forward(sizes_, first_link.back(), {static_cast<std::uint64_t>(pieces)});
    std::vector<Link> links(first_link.back());
    tbb::parallel_for(std::size_t{0}, open_.size(), [&](std::size_t parent) {
      const OpenSlice& slice = open_[parent];
      std::size_t next = first_link[parent];
      for (const int cell : Cells(slice.size == 0 ? 0 : slice.candidates)) {
        links[next++] = {slice_of(rules_.geometry(), slice.occupied | bit(cell)),
                         static_cast<Word>(parent), static_cast<Word>(cell)};
      }
    });
    tbb::parallel_sort(links, [](const Link& a, const Link& b) { return a.target < b.target; });
    return links;
  }

  void add_next_layer() {
    check_layers_(sizes_);
    memory_.check_projection(sizes_);
    const int pieces = static_cast<int>(sizes_.back().pieces) + 1;
    const std::vector<Link> links = links_onward(pieces);
    Targets targets;
    std::vector<std::size_t> first_link;
    for (std::size_t i = 0; i < links.size(); ++i) {
      if (i > 0 && links[i].target == links[i - 1].target) continue;
      targets.slices.push_back(links[i].target);
      first_link.push_back(i);
    }
    first_link.push_back(links.size());
    targets.links = links.size();
    targets.fill = [&](std::size_t index, SliceFinder& finder) {
      for (std::size_t i = first_link[index]; i < first_link[index + 1]; ++i) {
        finder.add_children(open_[links[i].parent], static_cast<int>(links[i].cell));
      }
    };
    add_layer(pieces, targets);
  }

  void add_layer(int pieces, const Targets& targets) {
    const auto file = checkpoints_.begin_keys(pieces);
    std::vector<Slice> slices(targets.slices.size());
    std::vector<OpenSlice> open(slices.size());
    LayerSize size{static_cast<std::uint64_t>(pieces)};
    std::uint64_t expected = 0;
    for (const LayerSize& layer : project_layers(sizes_, rules_.geometry().cells())) {
      expected += layer.classes;
    }
    std::mutex totals_lock;

    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, slices.size()), [&](const auto& range) {
      SliceFinder& finder = finders_.local();
      std::vector<RankedWord>& words = word_buffers_.local();
      for (std::size_t first = range.begin(), end = first; first < range.end(); first = end) {
        // Small slices go to the file together.
        std::uint64_t orientations = 0;
        for (words.clear(); end < range.end() && words.size() < 1 << 16; ++end) {
          finder.begin(targets.slices[end]);
          targets.fill(end, finder);
          const std::size_t first_word = words.size();
          SliceFinder::Found found = finder.finish(words);
          slices[end] = {targets.slices[end], found.classes, 0, first_word,
                         words.size() - first_word};
          orientations += found.orientations;
          open[end] = std::move(found.open);
        }
        const std::uint64_t offset = file->append(bytes_of<RankedWord>(words)) / sizeof(RankedWord);

        const std::scoped_lock lock(totals_lock);
        for (Slice& slice : std::span(slices).subspan(first, end - first)) {
          slice.first_word += offset;
          size.classes += slice.classes;
          size.slices += slice.classes != 0 ? 1 : 0;
        }
        size.words += words.size();
        size.orientations += orientations;
        memory_.check_forward(sizes_, targets.links, size);
        progress_.update({rules_.name() + ": finding positions", classes_found_ + size.classes,
                          expected, "classes", true});
      }
    });

    std::erase_if(slices, [](const Slice& slice) { return slice.classes == 0; });
    for (std::size_t i = 1; i < slices.size(); ++i) {
      slices[i].first_class = slices[i - 1].first_class + slices[i - 1].classes;
    }
    Checkpoints::finish_keys(*file, size, slices);
    open_ = std::move(open);
    sizes_.push_back(size);
    classes_found_ += size.classes;
  }

  LayerCheck check_layers_;
  const Rules& rules_;
  const Checkpoints& checkpoints_;
  const MemoryPlan& memory_;
  Progress& progress_;
  tbb::enumerable_thread_specific<SliceFinder> finders_;
  tbb::enumerable_thread_specific<std::vector<RankedWord>> word_buffers_;
  std::vector<LayerSize> sizes_;
  std::uint64_t classes_found_ = 0;
  // Of the last layer in sizes_.
  std::vector<OpenSlice> open_;
};

}  // namespace

std::vector<LayerSize> find_layers(const Rules& rules, const Checkpoints& checkpoints,
                                   const MemoryPlan& memory, const LayerCheck& check_layers,
                                   Progress& progress) {
  std::vector<LayerSize> sizes =
      ForwardPass(rules, checkpoints, memory, check_layers, progress).run();
  // Otherwise the allocator keeps the pass's many small arrays beside the next pass's tables.
  malloc_trim(0);
  return sizes;
}

}  // namespace plybase
