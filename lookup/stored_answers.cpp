#include "lookup/answer.h"

#include <algorithm>
#include <utility>

namespace plybase {
namespace {

using Found = std::span<const std::optional<Values>>;

bool has_all(Found found) {
  return std::ranges::all_of(found, [](const auto& values) { return values.has_value(); });
}

// `found` has the values of the positions after the moves.
void rate_by(const Rules& rules, const State& state, const MoveList& moves, Found found,
             Detail detail, std::vector<RatedMove>& rated) {
  rated.clear();
  for (auto values = found.begin(); const Move move : moves)
    rated.push_back(
        {move, rules.play(state, move), (*values++).value().before(move).cut_to(detail)});
}

// All best lines go forward together, a layer of the file at a time.
class Sweep {
 public:
  Sweep(CellOracle& oracle, std::span<const State> states, AnswerScope scope)
      : oracle_(oracle), rules_(oracle.rules()), scope_(scope), answers_(states.size()) {
    for (std::size_t index = 0; index < states.size(); ++index) {
      answers_[index] = {.state = states[index],
                         .status = rules_.status(states[index].position),
                         .is_stored = true,
                         .has_moves = scope.with_moves};
      roots_[states[index].position.pieces()].push_back(index);
    }
  }

  std::vector<std::optional<Answer>> run() {
    std::vector<Line> lines;
    for (const std::vector<std::size_t>& roots : roots_) lines = read_layer(roots, lines);
    return std::move(answers_);
  }

 private:
  // So near the end, a search is quicker than the largest layers.
  static constexpr int most_empties_searched = 4;

  struct Line {
    std::size_t index;
    State at;
    MoveList moves;
    // The move that led there, unless it is the answer's own position. It has yet to join the line.
    std::optional<RatedMove> last;
  };

  // The roots lie in the layer, and the lines lead into it. Returns the lines that lead on.
  std::vector<Line> read_layer(const std::vector<std::size_t>& roots,
                               const std::vector<Line>& lines) {
    std::vector<Position> positions;
    positions.reserve(roots.size() + lines.size());
    for (const std::size_t index : roots)
      positions.push_back(answers_[index].value().state.position);
    for (const Line& line : lines) {
      for (const Move move : line.moves) positions.push_back(rules_.play(line.at.position, move));
    }
    const std::vector<std::optional<Values>> found =
        oracle_.stored_values(positions, scope_.detail);
    std::vector<Line> next;
    for (std::size_t at = 0; at < roots.size(); ++at) begin(roots[at], found[at], next);
    Found rest = Found(found).subspan(roots.size());
    for (const Line& line : lines) {
      advance(line, rest.first(line.moves.size()), next);
      rest = rest.subspan(line.moves.size());
    }
    return next;
  }

  void begin(std::size_t index, const std::optional<Values>& values, std::vector<Line>& next) {
    if (!values) return answers_[index].reset();
    Answer& answer = answers_[index].value();
    answer.values = values->cut_to(scope_.detail);
    if (scope_.with_moves && answer.status != Status::over)
      next.push_back({index, answer.state, rules_.moves(answer.state.position)});
  }

  void advance(const Line& line, Found found, std::vector<Line>& next) {
    Answer& answer = answers_[line.index].value();
    if (!has_all(found))
      return line.last ? finish_best_line(oracle_, answer, *line.last)
                       : answers_[line.index].reset();
    rate_by(rules_, line.at, line.moves, found, scope_.detail, rated_);
    sort_best_first(rated_);
    if (line.last) {
      answer.best_line.push_back(line.last->move);
    } else {
      answer.moves = rated_;
    }
    RatedMove best = rated_.front();
    MoveList moves = rules_.moves(best.next.position);
    // A pass needs no lookup, so the line keeps in step with the others.
    if (moves.contains(pass_move)) {
      answer.best_line.push_back(best.move);
      best.values.score = -best.values.score;
      if (best.values.has_distance) --best.values.distance;
      best = {pass_move, rules_.play(best.next, pass_move), best.values};
      moves = rules_.moves(best.next.position);
    }
    if (moves.empty() || rules_.geometry().empties(best.next.position) <= most_empties_searched)
      return finish_best_line(oracle_, answer, best);
    next.push_back({line.index, best.next, moves, best});
  }

  CellOracle& oracle_;
  const Rules& rules_;
  AnswerScope scope_;
  std::vector<std::optional<Answer>> answers_;
  // By the number of pieces. A line that begins with a pass is one layer behind.
  std::array<std::vector<std::size_t>, max_cells + 2> roots_;
  std::vector<RatedMove> rated_;
};

}  // namespace

void rate_stored(Oracle& oracle, std::span<const State> states, AnswerScope scope,
                 const std::function<void(std::size_t, const Answer*)>& take) {
  const Rules& rules = oracle.of_cells()->rules();
  const auto moves_of = [&](const State& state) {
    return scope.with_moves ? rules.moves(state.position) : MoveList();
  };
  std::vector<Position> positions;
  for (const State& state : states) {
    positions.push_back(state.position);
    for (const Move move : moves_of(state)) positions.push_back(rules.play(state.position, move));
  }
  const std::vector<std::optional<Values>> found =
      oracle.of_cells()->stored_values(positions, scope.detail);
  Answer result{.is_stored = true, .has_moves = scope.with_moves};
  for (std::size_t index = 0, next = 0; index < states.size(); ++index) {
    const MoveList moves = moves_of(states[index]);
    const std::size_t first = std::exchange(next, next + 1 + moves.size());
    const Found own = Found(found).subspan(first, next - first);
    if (!has_all(own)) {
      take(index, nullptr);
      continue;
    }
    result.state = states[index];
    result.status = rules.status(result.state.position);
    result.values = found[first].value().cut_to(scope.detail);
    rate_by(rules, result.state, moves, own.subspan(1), scope.detail, result.moves);
    take(index, &result);
  }
}

std::vector<std::optional<Answer>> answer_stored(Oracle& oracle, std::span<const State> states,
                                                 AnswerScope scope) {
  return Sweep(*oracle.of_cells(), states, scope).run();
}

}  // namespace plybase
