// One thread's way to the device: a stream, and a buffer that lies both on the host and there. Many
// small tables gather at its front and go over in one copy. Results gather at its back. Each thread
// has a staging buffer, so the copies, kernels and encoding of different tasks overlap.
#pragma once

#include <cstring>
#include <span>
#include <vector>

#include "builder/gpu/device.h"
#include "builder/gpu/device_types.h"

namespace plybase {

class StagingBuffer {
 public:
  // `may_grow` is asked before the staging buffer takes more than `bytes`, and throws to refuse.
  StagingBuffer(Device& device, std::size_t bytes, std::function<void(std::size_t)> may_grow);

  Stream& stream() { return *stream_; }
  // Whether it has room for so many bytes, in up to that many tables.
  bool has_room(std::size_t bytes, std::size_t tables) const;
  // While it is empty.
  void grow_for(std::size_t bytes, std::size_t tables);

  // Both return the device's address.
  template <class Item>
  Table<Item> send(std::span<const Item> items) {
    static_assert(crosses_to_device<Item>);
    return {reinterpret_cast<const Item*>(send_bytes(std::as_bytes(items))), items.size()};
  }
  std::byte* expect(std::size_t bytes, std::function<void(const std::byte*)> receive);

  // Copies the tables over, runs `launch`, hands the results to their receivers and is empty again.
  void run(const std::function<void()>& launch);

 private:
  const std::byte* send_bytes(std::span<const std::byte> bytes);
  void allocate(std::size_t bytes);

  Device& device_;
  std::function<void(std::size_t)> may_grow_;
  Buffer here_;
  Buffer there_;
  // After the buffers, so that it has ended before they go.
  std::unique_ptr<Stream> stream_;
  std::size_t size_ = 0;
  std::size_t front_ = 0;
  std::size_t back_ = 0;
  std::vector<std::pair<std::size_t, std::function<void(const std::byte*)>>> receivers_;
};

SliceTable send_slice(StagingBuffer& staging, const SliceMasks& slice);
MoveTable send_move(StagingBuffer& staging, const MoveMasks& move, Bits first_key, Bits last_key);
// Without its values.
PartView send_part(StagingBuffer& staging, PartView part);

// What those three send, in at most so many tables each.
constexpr std::size_t tables_per_sending = 4;
std::size_t bytes_to_send(const SliceMasks& slice);
std::size_t bytes_to_send(const MoveMasks& move);
std::size_t bytes_to_send(const PartView& part);

}  // namespace plybase
