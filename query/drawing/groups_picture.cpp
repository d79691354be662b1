#include "query/drawing/pictures.h"

#include <algorithm>

#include "base/text.h"
#include "query/report/wording.h"

namespace plybase {
namespace {

class GroupBars {
 public:
  static constexpr double width = 760;

  explicit GroupBars(const GradeReport& report)
      : report_(report), shown_(std::min(report.groups.size(), most_shown)) {}

  double height() const { return y_of(shown_) + 58; }

  void draw(const Canvas& canvas) const {
    canvas.text({24, 28}, fmt::format("{} at {}", report_.agent, report_.rules.name()),
                {18, colours::ink, true, Align::left, width - 48});
    canvas.text(
        {24, 54},
        fmt::format("Blunder rate by {}, with 95% intervals", printable(report_.group_by.value())),
        {13, colours::grey, false, Align::left, width - 48});
    for (int quarter = 0; quarter <= 4; ++quarter) {
      const double x = x_of(quarter / 4.0);
      canvas.line({x, top}, {x, y_of(shown_)}, quarter == 0 ? colours::grey : colours::pale, 0.7);
      canvas.text({x, y_of(shown_) + 14}, fmt::format("{}%", 25 * quarter), {11, colours::grey});
    }
    for (std::size_t row = 0; row < shown_; ++row)
      draw_group(canvas, report_.groups[row], y_of(row) + row_height / 2);
    if (shown_ == report_.groups.size()) return;
    canvas.text({24, height() - 20},
                fmt::format("These are the first {} of {}.", shown_,
                            counted(report_.groups.size(), "group")),
                {12, colours::grey, false, Align::left});
  }

 private:
  using Align = TextStyle::Align;

  static constexpr std::size_t most_shown = 40;
  static constexpr double top = 80;
  static constexpr double row_height = 28;
  static constexpr double left = 150;
  static constexpr double right = width - 150;

  static double x_of(double rate) { return left + (right - left) * rate; }
  static double y_of(std::size_t row) { return top + row_height * static_cast<double>(row); }

  void draw_group(const Canvas& canvas, const GroupName& name, double y) const {
    const Estimate& blunders = report_.grade.groups.at(name.group).totals.blunders;
    canvas.text({left - 10, y}, name.text, {13, colours::ink, false, Align::right, left - 34});
    canvas.text({right + 14, y},
                blunders.count() == 0 ? "no critical position"
                                      : fmt::format("{} of {}", percent(blunders.mean()),
                                                    with_commas(blunders.count())),
                {12, blunders.count() == 0 ? colours::grey : colours::ink, false, Align::left,
                 width - right - 30});
    if (blunders.count() == 0) return;
    canvas.fill({left, y - 9, x_of(blunders.mean()) - left, 18}, colours::red.faded(0.7));
    const auto [low, high] = blunders.interval();
    canvas.line({x_of(low), y}, {x_of(high), y}, colours::ink, 1.2);
    for (const double end : {low, high})
      canvas.line({x_of(end), y - 5}, {x_of(end), y + 5}, colours::ink, 1.2);
  }

  const GradeReport& report_;
  std::size_t shown_;
};

}  // namespace

Picture groups_picture(const GradeReport& report) {
  const GroupBars bars(report);
  return {GroupBars::width, bars.height(), [bars](const Canvas& canvas) { bars.draw(canvas); }};
}

}  // namespace plybase
