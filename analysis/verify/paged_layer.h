// A layer's classes in stored order, with the values that the proof has found for them. It is cut
// into pages, and those for which there is no memory wait in a file.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "base/files.h"
#include "games/rules.h"
#include "games/values.h"

namespace plybase {

// They only have to be finer than the layout's own random-play values.
enum class Reals : std::uint8_t {
  none = 0,
  single_precision = sizeof(float),
  double_precision = sizeof(double)
};

class Page {
 public:
  struct Entry {
    std::int8_t score = 0;
    std::uint8_t distance = 0;
    bool is_reached = false;
    bool must_pass = false;
  };

  std::size_t size() const { return movers_.size(); }
  Position position(std::size_t index) const;
  std::optional<std::size_t> find(Position canonical) const;
  // The mover's pieces of the classes with these occupied cells.
  std::span<const Bits> movers_in(Bits occupied) const;
  Values values(std::size_t index) const;
  const Entry& entry(std::size_t index) const { return entries_[index]; }
  // Safe on any thread.
  void mark_reached(std::size_t index);

 private:
  friend class PagedLayer;
  struct Slice {
    Bits occupied;
    std::size_t end;
  };

  template <class Real>
  RandomPlay random_as(std::size_t index) const;
  template <class Real>
  void append_as(const RandomPlay& random);
  // In the order in which they lie in the file.
  std::array<std::span<std::byte>, 4> columns();

  Reals reals_ = Reals::none;
  std::vector<Entry> entries_;
  std::vector<Slice> slices_;
  std::vector<Bits> movers_;
  std::vector<std::byte> random_;
};

// The memory that some layers share, and where the rest of them goes.
struct PageRoom {
  std::uint64_t bytes_left;
  std::size_t classes_per_page;
  Path folder;
};

class PagedLayer {
 public:
  PagedLayer(PageRoom& room, Reals reals);
  PagedLayer(const PagedLayer&) = delete;
  PagedLayer& operator=(const PagedLayer&) = delete;
  ~PagedLayer();

  // In stored order. Without values, the layer holds only keys.
  void append(Position position);
  void append(Position position, const Values& values, bool must_pass);
  void finish();

  // After finish(), all of these are safe on any thread.
  std::uint64_t size() const { return size_; }
  std::size_t pages() const { return pages_.size(); }
  bool is_in_memory() const { return !file_; }
  // The only page that could have it, if there are any pages.
  std::size_t page_of(Position canonical) const;
  // Null if it is in the file.
  Page* in_memory(std::size_t page) const { return pages_[page].held.get(); }
  std::shared_ptr<Page> load(std::size_t page) const;
  // Keeps the marks that were made on a loaded page. One thread at a time for each page.
  void save_marks(std::size_t page, Page& loaded) const;

 private:
  struct Place {
    std::shared_ptr<Page> held;
    std::uint64_t offset = 0;
    std::array<std::size_t, 4> column_bytes{};
  };

  PageRoom& room_;
  Reals reals_;
  std::uint64_t size_ = 0;
  std::uint64_t bytes_held_ = 0;
  Page open_;
  std::vector<Place> pages_;
  // The occupied cells and the mover's of each page's first class.
  std::vector<std::pair<Bits, Bits>> firsts_;
  std::optional<File> file_;
  std::uint64_t file_bytes_ = 0;
};

struct ClassQuestion {
  Position canonical;
  // Nothing if the layer lacks it. Otherwise the class is marked as reached.
  std::optional<Values> answer;
};

// Answers the question if its page is in memory, and returns whether it was. Safe on any thread.
bool try_to_answer(const PagedLayer& layer, ClassQuestion& question);
// Reads each page in the file only once.
void answer_all(const PagedLayer& layer, const std::vector<ClassQuestion*>& questions);

// The position, or that after its pass, and in `cells` the placements there.
inline Position about_to_place(const Rules& rules, Position position, Bits& cells) {
  cells = rules.placements(position);
  if (cells != 0 || !rules.has_passes()) return position;
  cells = rules.placements(position.passed());
  return position.passed();
}

// For the positions past a file's horizon. It appends the classes that a placement leads to, from
// the parents or after their pass, and finishes the layer. It holds about `bytes` of them at a
// time.
void find_next_layer(const Rules& rules, const PagedLayer& parents, std::uint64_t bytes,
                     PagedLayer& children);

}  // namespace plybase
