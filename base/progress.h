// How long work tells of its progress. The base class shows nothing, so libraries stay silent
// unless a program hands them a meter.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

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

  // From one thread at a time.
  virtual void update(const Report& /*report*/) {}
  virtual void note(const std::string& /*text*/) {}
  // Clears the way for other output.
  virtual void finish() {}
};

// Writes to standard error: a bar on a terminal, and otherwise a plain line every two seconds.
std::unique_ptr<Progress> progress_meter();

}  // namespace plybase
