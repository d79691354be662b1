// How long work tells of its progress. The base class shows nothing, so libraries stay silent
// unless a program hands them a meter.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "base/errors.h"

namespace plybase {

class Progress {
 public:
  struct Report {
    std::string stage;
    std::uint64_t done = 0;
    // 0 if unknown.
    std::uint64_t total = 0;
    std::string_view unit;
    bool total_is_estimate = false;
  };

  Progress() = default;
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  virtual ~Progress() = default;

  // From one thread at a time. It may throw, to stop the work.
  virtual void update(const Report& /*report*/) {}
  virtual void note(const std::string& /*text*/) {}
  // Clears the way for other output.
  virtual void finish() {}
};

// Hears what was assumed or passed over. The text may name settings as a Remedy does.
using Notes = std::function<void(const std::string& fact, const Remedy& remedy)>;

}  // namespace plybase
