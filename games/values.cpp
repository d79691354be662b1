#include "games/values.h"

namespace plybase {

Values Values::finished(int score) {
  return {score, 0,
          RandomPlay{score > 0 ? 1.0 : 0.0, score == 0 ? 1.0 : 0.0, score < 0 ? 1.0 : 0.0,
                     static_cast<double>(score)}};
}

Values Values::before(Move move) const {
  Values result{-score, distance + (move == pass_move || !has_distance ? 0 : 1), std::nullopt,
                has_distance};
  // Subtracting from zero, unlike negating, never gives -0.0.
  if (random) result.random = {random->loss, random->draw, random->win, 0.0 - random->score};
  return result;
}

Values Values::cut_to(Detail detail) const {
  if (detail == Detail::all) return *this;
  if (detail == Detail::minimax) return {score, distance, std::nullopt, has_distance};
  return {score, 0, std::nullopt, false};
}

void Backup::add(const Values& move) {
  if (moves_++ == 0 ||
      preference(move.score, move.distance) > preference(total_.score, total_.distance)) {
    total_.score = move.score;
    total_.distance = move.distance;
  }
  if (!move.random) total_.random.reset();
  if (!total_.random) return;
  total_.random->win += move.random->win;
  total_.random->draw += move.random->draw;
  total_.random->loss += move.random->loss;
  total_.random->score += move.random->score;
}

Values Backup::result() const {
  Values mean = total_;
  if (const auto& sum = total_.random) {
    mean.random = {sum->win / moves_, sum->draw / moves_, sum->loss / moves_, sum->score / moves_};
  }
  return mean;
}

}  // namespace plybase
