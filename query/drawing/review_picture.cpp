#include "query/drawing/pictures.h"

#include <algorithm>

#include "base/text.h"
#include "notation/names.h"
#include "query/report/wording.h"

namespace plybase {
namespace {

// The first player's score in perfect play, before and after each move that was solved.
class ScoreGraph {
 public:
  static constexpr double width = 760;
  static constexpr double height = 420;

  explicit ScoreGraph(const ReviewReport& report) : report_(report), rules_(*report.game.game) {
    // The moves before the first solved one would only crowd the others, and a pass changes
    // nothing.
    std::ranges::copy_if(report.moves, std::back_inserter(moves_),
                         [](const ReviewedMove& move) { return move.move != pass_move; });
    if (moves_.empty()) moves_ = report.moves;
    const auto solved = std::ranges::find_if(
        moves_, [](const ReviewedMove& move) { return move.judgement.has_value(); });
    if (solved != moves_.end()) moves_.erase(moves_.begin(), solved);
    int highest = 1;
    for (const ReviewedMove& move : moves_) {
      if (const auto& known = move.judgement)
        highest = std::max({highest, std::abs(known->score), std::abs(known->move_score)});
    }
    while (3 * step_ < highest) step_ *= 2;
    top_ = (highest + step_ - 1) / step_ * step_;
  }

  void draw(const Canvas& canvas) const {
    draw_headings(canvas);
    draw_axes(canvas);
    for (const ReviewedMove& move : moves_) {
      const Box column{x_of(move.move_number - 1), plot.y, slot(), plot.height};
      if (!move.judgement) canvas.fill(column, colours::pale.faded(0.5));
    }
    for (const ReviewedMove& move : moves_) {
      if (move.judgement) draw_move(canvas, move, *move.judgement);
    }
  }

 private:
  static constexpr Box plot{64, 104, width - 64 - 32, 236};

  double slot() const { return plot.width / static_cast<double>(moves_.size()); }
  double x_of(int moves_made) const {
    return plot.x + slot() * (moves_made + 1 - moves_.front().move_number);
  }
  double y_of(int score) const { return plot.centre().y - plot.height / 2 * score / top_; }
  static Colour colour_of(Side side) { return side == Side::first ? colours::red : colours::blue; }

  void draw_headings(const Canvas& canvas) const {
    const std::string players = report_.players();
    canvas.text({24, 28}, players.empty() ? "A game of " + rules_.name() : players,
                {18, colours::ink, true, TextStyle::Align::left, width - 48});
    const TextStyle style{13, colours::grey, false, TextStyle::Align::left, width - 48};
    std::vector<std::string> verdict = review_verdict(report_);
    verdict.resize(std::min<std::size_t>(verdict.size(), 2));
    canvas.text({24, 54}, join(verdict, " "),
                {13, colours::ink, false, TextStyle::Align::left, width - 48});
    canvas.text({24, 74},
                fmt::format("{0}'s score with perfect play after each move. {0} gave away {1} "
                            "(red), and {2} {3} (blue).",
                            report_.player(Side::first), report_.given_away(Side::first),
                            report_.player(Side::second), report_.given_away(Side::second)),
                style);
    if (report_.unsolved_moves() == 0) return;
    canvas.text({24, height - 22},
                "No score is drawn for the moves that could not be solved in time.", style);
  }

  void draw_axes(const Canvas& canvas) const {
    for (int score = -top_; score <= top_; score += step_) {
      canvas.line({plot.x, y_of(score)}, {plot.x + plot.width, y_of(score)},
                  score == 0 ? colours::grey : colours::pale, 0.7);
      canvas.text({plot.x - 10, y_of(score)}, signed_integer(score),
                  {11, colours::grey, false, TextStyle::Align::right});
    }
    const double bottom = plot.y + plot.height;
    for (const ReviewedMove& move : moves_) {
      if (slot() > 18 || move.move_number % (5 * (1 + std::ssize(moves_) / 100)) == 0)
        canvas.text({x_of(move.move_number), bottom + 30}, std::to_string(move.move_number),
                    {11, colours::grey});
    }
    canvas.text({plot.x - 10, bottom + 30}, "move",
                {11, colours::grey, false, TextStyle::Align::right});
  }

  void draw_move(const Canvas& canvas, const ReviewedMove& move, const Judgement& judgement) const {
    const int view = move.before.to_move == Side::first ? 1 : -1;
    const Point from{x_of(move.move_number - 1), y_of(view * judgement.score)};
    const Point to{x_of(move.move_number), y_of(view * judgement.move_score)};
    const bool is_mistake = judgement.regret() > 0;
    const Colour colour = is_mistake ? colour_of(move.before.to_move) : colours::ink;
    canvas.line(from, to, colour, is_mistake ? 2.6 : 1.4);
    canvas.disc(to, is_mistake ? 4 : 2.2, colour);
    if (!is_mistake) return;
    // A mistake of the first player ends lower, so there is room below it.
    canvas.text({to.x, to.y + view * 14},
                rules_.look().picks_column ? "col " + moves_label(rules_, {move.move})
                                           : move_label(rules_, move.move),
                {11.5, colour, true, TextStyle::Align::centre, 2 * slot() - 2});
  }

  const ReviewReport& report_;
  const Game& rules_;
  std::vector<ReviewedMove> moves_;
  int step_ = 1;
  int top_ = 1;
};

}  // namespace

Picture review_picture(const std::vector<ReviewReport>& reports) {
  Picture picture{ScoreGraph::width, ScoreGraph::height};
  for (const ReviewReport& report : reports) {
    if (picture.draw) picture.earlier_pages.push_back(picture.draw);
    picture.draw = [&report](const Canvas& canvas) { ScoreGraph(report).draw(canvas); };
  }
  return picture;
}

}  // namespace plybase
