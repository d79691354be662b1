// The backward pass's work on a device. A round's children stay there, and the parents stream past.
#pragma once

#include "builder/backend/rounds.h"
#include "builder/gpu/staging_buffer.h"

namespace plybase {

// A round's children in the device's memory.
class DeviceRound {
 public:
  static std::uint64_t bytes_for(const Round& round, std::size_t value_bytes);

  // `local_stream()` gives the calling thread's.
  void upload(const Round& round, std::size_t value_bytes, std::byte* memory,
              const std::function<Stream&()>& local_stream);

  Table<PartView> parts_of(Bits slice) const;
  Word* fault() const { return fault_; }

 private:
  // The slice of each part.
  std::vector<Bits> slices_;
  const PartView* parts_ = nullptr;
  Word* fault_ = nullptr;
};

// One for each thread.
class DeviceSolver {
 public:
  DeviceSolver(const Rules& rules, StagingBuffer& staging) : rules_(rules), staging_(staging) {}

  void back_up(const Round& round, const DeviceRound& children, TallyKind kind,
               std::span<const HeldShard> parents);

 private:
  // Returns the bytes of the slice's tables.
  std::size_t prepare(Bits slice);
  void send_tables(const Round& round, const DeviceRound& children, SolveJob& job);
  void run_jobs(const DeviceRound& children, TallyKind kind);

  const Rules& rules_;
  StagingBuffer& staging_;
  SliceMasks slice_;
  std::array<MoveMasks, max_cells> moves_;
  std::vector<SolveJob> jobs_;
  std::uint64_t items_ = 0;
  Word fault_ = 0;
};

}  // namespace plybase
