#include "builder/gpu/staging_buffer.h"

#include <utility>

#include <boost/align/align_up.hpp>

#include "base/errors.h"

namespace plybase {
namespace {

constexpr std::size_t table_alignment = 16;

std::size_t aligned_size(std::size_t bytes) {
  return boost::alignment::align_up(bytes, table_alignment);
}

}  // namespace

StagingBuffer::StagingBuffer(Device& device, std::size_t bytes,
                             std::function<void(std::size_t)> may_grow)
    : device_(device), may_grow_(std::move(may_grow)), stream_(device.open_stream()) {
  allocate(bytes);
}

void StagingBuffer::allocate(std::size_t bytes) {
  there_.reset();
  back_ = size_ = aligned_size(bytes);
  here_ = device_.allocate_on_host(size_);
  there_ = device_.allocate(size_);
}

bool StagingBuffer::has_room(std::size_t bytes, std::size_t tables) const {
  return bytes + tables * table_alignment <= back_ - front_;
}

void StagingBuffer::grow_for(std::size_t bytes, std::size_t tables) {
  if (has_room(bytes, tables)) return;
  ensure(front_ == 0 && back_ == size_, "a staging buffer grows while it is in use");
  may_grow_(aligned_size(bytes + tables * table_alignment));
  allocate(bytes + tables * table_alignment);
}

const std::byte* StagingBuffer::send_bytes(std::span<const std::byte> bytes) {
  ensure(aligned_size(bytes.size()) <= back_ - front_, "a staging buffer is too small for a table");
  std::ranges::copy(bytes, here_.get() + front_);
  return there_.get() + std::exchange(front_, front_ + aligned_size(bytes.size()));
}

std::byte* StagingBuffer::expect(std::size_t bytes, std::function<void(const std::byte*)> receive) {
  ensure(aligned_size(bytes) <= back_ - front_, "a staging buffer is too small for a result");
  back_ -= aligned_size(bytes);
  receivers_.emplace_back(back_, std::move(receive));
  return there_.get() + back_;
}

void StagingBuffer::run(const std::function<void()>& launch) {
  const std::size_t results = std::exchange(back_, size_);
  const auto receivers = std::exchange(receivers_, {});
  stream_->upload(there_.get(), here_.get(), std::exchange(front_, 0));
  launch();
  if (results < size_)
    stream_->download(here_.get() + results, there_.get() + results, size_ - results);
  stream_->wait();
  for (const auto& [offset, receive] : receivers) receive(here_.get() + offset);
}

SliceTable send_slice(StagingBuffer& staging, const SliceMasks& slice) {
  return {slice.full_key,
          staging.send<Bits>(slice.rules.ending_lines),
          staging.send<Capture>(slice.captures),
          staging.send<Shift>(slice.shifts),
          staging.send<int>(slice.rules.score_by_pieces),
          slice.rules.line_score,
          slice.rules.candidates != 0,
          slice.rules.must_capture,
          slice.has_passes};
}

MoveTable send_move(StagingBuffer& staging, const MoveMasks& move, Bits first_key, Bits last_key) {
  return {staging.send<Capture>(move.captures),
          staging.send<Shift>(move.shifts),
          first_key,
          last_key,
          {}};
}

PartView send_part(StagingBuffer& staging, PartView part) {
  part.words =
      staging.send<IndexedWord>({part.words, std::size_t{part.groups} + part.leaves}).items;
  part.values = nullptr;
  return part;
}

std::size_t bytes_to_send(const SliceMasks& slice) {
  return std::span(slice.rules.ending_lines).size_bytes() + std::span(slice.captures).size_bytes() +
         std::span(slice.shifts).size_bytes() + std::span(slice.rules.score_by_pieces).size_bytes();
}

std::size_t bytes_to_send(const MoveMasks& move) {
  return std::span(move.captures).size_bytes() + std::span(move.shifts).size_bytes();
}

std::size_t bytes_to_send(const PartView& part) {
  return (std::size_t{part.groups} + part.leaves) * sizeof(IndexedWord);
}

}  // namespace plybase
