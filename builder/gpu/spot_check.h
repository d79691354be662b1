// The CPU works out a sample of every layer again, in both passes, so that a device or its compiler
// cannot be wrong in silence. One for each thread.
#pragma once

#include "builder/cpu/key_finder.h"
#include "builder/cpu/part_solver.h"
#include "builder/shards/tally.h"

namespace plybase {

// What the device has done so far cannot be trusted.
class DeviceDisagrees : public SystemError {
 public:
  using SystemError::SystemError;
};

class SpotCheck {
 public:
  explicit SpotCheck(const Rules& rules) : rules_(rules), finder_(rules), solver_(rules) {}

  // Both compare what the device has found for a target, and throw DeviceDisagrees.
  void check_bitmap(const Target& target, const Parents& parents, const Word* bitmap);
  void check_keys(const Target& target, const Parents& parents, std::vector<Bits> keys);

  // Before the device's round: picks some of the parents, and works out their values.
  void foresee(const Round& round, TallyKind kind, std::span<const HeldShard> parents);
  // After it. Throws DeviceDisagrees.
  void check_values(TallyKind kind) const;

 private:
  struct Sample {
    Bits slice;
    const std::byte* values;
    std::vector<std::byte> expected;
  };

  void foresee_part(const Round& round, TallyKind kind, const Shard& shard, const Part& part);
  [[noreturn]] void disagree(const char* about, Bits slice) const;

  const Rules& rules_;
  KeyFinder<Bits> finder_;
  PartSolver<Bits> solver_;
  std::vector<Sample> samples_;
};

}  // namespace plybase
