#include "analysis/verify/paged_layer.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <utility>

#include "base/errors.h"

namespace plybase {
namespace {

std::span<char> as_chars(std::span<std::byte> bytes) {
  return {reinterpret_cast<char*>(bytes.data()), bytes.size()};
}

}  // namespace

Position Page::position(std::size_t index) const {
  const Bits occupied = std::ranges::upper_bound(slices_, index, {}, &Slice::end)->occupied;
  return {movers_[index], occupied ^ movers_[index]};
}

std::span<const Bits> Page::movers_in(Bits occupied) const {
  const auto slice = std::ranges::lower_bound(slices_, occupied, {}, &Slice::occupied);
  if (slice == slices_.end() || slice->occupied != occupied) return {};
  return std::span(movers_).first(slice->end).subspan(slice == slices_.begin() ? 0 : slice[-1].end);
}

std::optional<std::size_t> Page::find(Position canonical) const {
  const std::span<const Bits> movers = movers_in(canonical.occupied());
  if (movers.empty()) return std::nullopt;
  const Bits* at = movers.data();
  // A binary search without branches, which would be mispredicted half of the time.
  for (std::size_t size = movers.size(); size > 1; size -= size / 2)
    at += at[size / 2] <= canonical.mover ? size / 2 : 0;
  return *at == canonical.mover ? std::optional<std::size_t>(at - movers_.data()) : std::nullopt;
}

template <class Real>
RandomPlay Page::random_as(std::size_t index) const {
  std::array<Real, 3> reals;
  std::memcpy(&reals, &random_[index * sizeof reals], sizeof reals);
  return {reals[0], 1.0 - reals[0] - reals[1], reals[1], reals[2]};
}

template <class Real>
void Page::append_as(const RandomPlay& random) {
  const std::array reals = {static_cast<Real>(random.win), static_cast<Real>(random.loss),
                            static_cast<Real>(random.score)};
  const auto bytes = std::as_bytes(std::span(reals));
  random_.insert(random_.end(), bytes.begin(), bytes.end());
}

Values Page::values(std::size_t index) const {
  Values values{entries_[index].score, entries_[index].distance, std::nullopt};
  if (reals_ != Reals::none)
    values.random =
        reals_ == Reals::single_precision ? random_as<float>(index) : random_as<double>(index);
  return values;
}

void Page::mark_reached(std::size_t index) {
  const std::atomic_ref<bool> is_reached(entries_[index].is_reached);
  if (!is_reached.load(std::memory_order_relaxed))
    is_reached.store(true, std::memory_order_relaxed);
}

std::array<std::span<std::byte>, 4> Page::columns() {
  return {std::as_writable_bytes(std::span(entries_)), std::as_writable_bytes(std::span(slices_)),
          std::as_writable_bytes(std::span(movers_)), std::span(random_)};
}

PagedLayer::PagedLayer(PageRoom& room, Reals reals) : room_(room), reals_(reals) {
  open_.reals_ = reals;
}

PagedLayer::~PagedLayer() {
  room_.bytes_left += bytes_held_;
}

void PagedLayer::append(Position position) {
  if (open_.size() == room_.classes_per_page) finish();
  if (open_.slices_.empty() || open_.slices_.back().occupied != position.occupied())
    open_.slices_.push_back({position.occupied(), open_.size()});
  ++open_.slices_.back().end;
  open_.movers_.push_back(position.mover);
  ++size_;
}

void PagedLayer::append(Position position, const Values& values, bool must_pass) {
  append(position);
  open_.entries_.push_back({static_cast<std::int8_t>(values.score),
                            static_cast<std::uint8_t>(values.distance), false, must_pass});
  if (reals_ == Reals::single_precision)
    open_.append_as<float>(values.random.value_or(RandomPlay{}));
  if (reals_ == Reals::double_precision)
    open_.append_as<double>(values.random.value_or(RandomPlay{}));
}

void PagedLayer::finish() {
  if (open_.size() == 0) return;
  firsts_.emplace_back(open_.slices_[0].occupied, open_.movers_[0]);
  Place& place = pages_.emplace_back();
  std::uint64_t bytes = 0;
  for (const auto column : open_.columns()) bytes += column.size();
  if (bytes <= room_.bytes_left) {
    room_.bytes_left -= bytes;
    bytes_held_ += bytes;
    place.held = std::make_shared<Page>(open_);
  } else {
    if (!file_) file_.emplace(room_.folder, File::Mode::scratch);
    place.offset = file_bytes_;
    auto* size = place.column_bytes.begin();
    for (const auto column : open_.columns()) {
      file_->write_at(std::exchange(file_bytes_, file_bytes_ + column.size()),
                      {as_chars(column).data(), column.size()});
      *size++ = column.size();
    }
  }
  open_.entries_.clear();
  open_.slices_.clear();
  open_.movers_.clear();
  open_.random_.clear();
}

std::size_t PagedLayer::page_of(Position canonical) const {
  const auto after = std::upper_bound(firsts_.begin() + 1, firsts_.end(),
                                      std::pair(canonical.occupied(), canonical.mover));
  return after - firsts_.begin() - 1;
}

std::shared_ptr<Page> PagedLayer::load(std::size_t page) const {
  const Place& place = pages_[page];
  if (place.held) return place.held;
  auto loaded = std::make_shared<Page>();
  loaded->reals_ = reals_;
  loaded->entries_.resize(place.column_bytes[0] / sizeof(Page::Entry));
  loaded->slices_.resize(place.column_bytes[1] / sizeof(Page::Slice));
  loaded->movers_.resize(place.column_bytes[2] / sizeof(Bits));
  loaded->random_.resize(place.column_bytes[3]);
  std::uint64_t offset = place.offset;
  for (const auto column : loaded->columns()) {
    if (file_.value().read_at(std::exchange(offset, offset + column.size()), as_chars(column)) !=
        column.size())
      throw SystemError("a scratch file in {} was cut short", label_of(room_.folder));
  }
  return loaded;
}

void PagedLayer::save_marks(std::size_t page, Page& loaded) const {
  const std::span<char> entries = as_chars(loaded.columns()[0]);
  if (!pages_[page].held)
    file_.value().write_at(pages_[page].offset, {entries.data(), entries.size()});
}

}  // namespace plybase
