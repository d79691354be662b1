#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "base/text.h"
#include "base/units.h"
#include "terminal/console.h"

namespace plybase {
namespace {

using Clock = std::chrono::steady_clock;

std::size_t terminal_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

class Meter final : public Progress {
 public:
  ~Meter() override { erase_bar(); }

  void update(const Report& report) override {
    if (report.stage != stage_) {
      stage_ = report.stage;
      stage_start_ = Clock::now();
      done_at_start_ = report.done;
    }
    if (seconds_since(last_shown_) < pause_) return;
    last_shown_ = Clock::now();
    pause_ = on_terminal_ ? 0.1 : 2;
    if (!on_terminal_) return tell(describe(report, 0));

    // A line that wrapped could not be drawn over.
    const std::size_t room = terminal_width() - 1;
    const std::size_t text_width = describe(report, 0).size() + 3;
    const std::size_t bar_width = std::min<std::size_t>(room - std::min(room, text_width), 24);
    std::fputs(("\r" + describe(report, bar_width).substr(0, room) + "\x1b[K").c_str(), stderr);
    bar_is_shown_ = true;
  }

  void note(const std::string& text) override {
    erase_bar();
    tell(text);
  }

  void finish() override { erase_bar(); }

 private:
  std::string describe(const Report& report, std::size_t bar_width) const {
    // Without a percentage, it is the dots that tell progress from a note.
    if (report.done == 0) return report.stage + "...";
    if (report.total == 0)
      return fmt::format("{}, {} {}...", report.stage, with_commas(report.done), report.unit);
    const auto done = static_cast<double>(report.done);
    const double total = std::max(static_cast<double>(report.total), done);
    const double rate =
        static_cast<double>(report.done - done_at_start_) / seconds_since(stage_start_);
    const std::string_view about = report.total_is_estimate ? "~" : "";
    std::string text = report.stage;
    if (bar_width >= 5) {
      const auto filled = static_cast<std::size_t>(done / total * static_cast<double>(bar_width));
      text += " [" + std::string(filled, '#') + std::string(bar_width - filled, '-') + "]";
    }
    text += fmt::format(" {}{:.0f}%, {} {}/s", about, 100 * done / total, rough_count(rate),
                        report.unit);
    if (rate > 0) text += fmt::format(", {}{} left", about, duration((total - done) / rate));
    return text;
  }

  void erase_bar() {
    if (bar_is_shown_) std::fputs("\r\x1b[K", stderr);
    bar_is_shown_ = false;
  }

  bool on_terminal_ = isatty(STDERR_FILENO) != 0;
  // Quick work shows nothing at all.
  double pause_ = on_terminal_ ? 0.3 : 1;
  Clock::time_point last_shown_ = Clock::now();
  bool bar_is_shown_ = false;
  std::string stage_;
  Clock::time_point stage_start_;
  std::uint64_t done_at_start_ = 0;
};

}  // namespace

std::unique_ptr<Progress> progress_meter() {
  return std::make_unique<Meter>();
}

}  // namespace plybase
