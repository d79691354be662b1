// Nim. A position is a byte for each heap, whoever is to move.
#include <fmt/ranges.h>

#include <algorithm>

#include <numeric>

#include "base/text.h"
#include "games/families.h"

namespace plybase {
namespace {

using Heaps = std::array<std::uint8_t, sizeof(Position)>;

Look nim_look(const std::vector<int>& sizes) {
  Look look{.ground = Ground::heaps,
            .sides = {{{"First", 0, Piece::ring}, {"Second", 0, Piece::cross}}},
            .size = {1.0 * std::ranges::max(sizes), static_cast<double>(sizes.size())}};
  for (int heap = 0; heap < std::ssize(sizes); ++heap) {
    look.cells.push_back({fmt::format("heap {}", heap + 1), 0, 1.0 * heap, false, Shape::heap});
    look.labels.push_back({std::to_string(heap + 1), {0, heap + 0.5}, LabelLook::Place::left});
  }
  return look;
}

class Nim final : public GraphRules {
 public:
  explicit Nim(const GameSpec& spec)
      : GraphRules(
            {.name = spec.name,
             .title = fmt::format("Nim, {}{}", fmt::join(spec.heaps, "-"),
                                  spec.options.empty() ? "" : ", misère"),
             .description =
                 fmt::format("There are heaps of {} objects. Two players take turns to take any "
                             "number from one heap, and whoever "
                             "takes the last object {}.",
                             fmt::join(spec.heaps, ", "), spec.options.empty() ? "wins" : "loses"),
             .family = "nim",
             .options = spec.options,
             .look = nim_look(spec.heaps),
             .width = static_cast<int>(spec.heaps.size()),
             .most_in_cell = std::ranges::max(spec.heaps),
             .separator = ",",
             .actions = static_cast<int>(spec.heaps.size()) * std::ranges::max(spec.heaps) + 1,
             .last_stage = std::reduce(spec.heaps.begin(), spec.heaps.end()),
             .is_impartial = true,
             .moves_per_class = std::reduce(spec.heaps.begin(), spec.heaps.end()) / 2.0}),
        heaps_(traits().width) {
    std::ranges::copy(spec.heaps, start_.begin());
  }

  State start_state() const override { return {std::bit_cast<Position>(start_)}; }

  // OpenSpiel counts its actions by the number taken, and within that by heap.
  MoveList moves(const State& state) const override {
    MoveList list;
    for (int heap = 0; heap < heaps_; ++heap) {
      for (int taken = 1; taken <= heaps_of(state)[heap]; ++taken)
        list.add(move_with((taken - 1) * heaps_ + heap));
    }
    return list;
  }

  State play(const State& state, Move move) const override {
    Heaps heaps = heaps_of(state);
    heaps[heap_of(move)] -= taken_by(move);
    return {std::bit_cast<Position>(heaps), other(state.to_move)};
  }

  int final_score(const State& /*state*/) const override {
    return traits().options.empty() ? -1 : 1;
  }
  std::string why_no_move(const State& state) const override {
    return fmt::format("{} took the last object{}.", look().side(other(state.to_move)).name,
                       final_score(state) > 0 ? ", which loses" : "");
  }
  int stage(const State& state) const override {
    const Heaps heaps = heaps_of(state);
    return last_stage() - std::accumulate(heaps.begin(), heaps.end(), 0);
  }

  Position class_of(const State& state) const override {
    Heaps heaps = heaps_of(state);
    std::sort(heaps.begin(), heaps.begin() + heaps_);
    return std::bit_cast<Position>(heaps);
  }
  // The smallest heap goes where the start has its smallest, and so on.
  State state_of_class(Position position) const override {
    std::vector<int> order(heaps_);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int heap) { return start_[heap]; });
    Heaps heaps{};
    for (int rank = 0; rank < heaps_; ++rank) heaps[order[rank]] = heaps_of({position})[rank];
    return {std::bit_cast<Position>(heaps)};
  }

  // The rising sequences that stay below the sorted heaps, by their last number.
  double classes_from(const State& state) const override {
    std::vector<double> sequences = {1};
    const Heaps sorted = heaps_of({class_of(state)});
    for (int heap = 0; heap < heaps_; ++heap) {
      sequences.resize(sorted[heap] + 1);
      std::partial_sum(sequences.begin(), sequences.end(), sequences.begin());
    }
    return std::reduce(sequences.begin(), sequences.end());
  }

  Contents contents_of(const State& state) const override {
    const Heaps heaps = heaps_of(state);
    return {heaps.begin(), heaps.begin() + heaps_};
  }

  State state_with(const Contents& contents, Side to_move) const override {
    Heaps heaps{};
    for (int heap = 0; heap < heaps_; ++heap) {
      heaps[heap] = contents[heap];
      if (heaps[heap] > start_[heap])
        throw InputError("heap {} has {}, but began with {}", heap + 1,
                         counted(heaps[heap], "object"), start_[heap]);
    }
    return {std::bit_cast<Position>(heaps), to_move};
  }

  std::string stage_words() const override { return "objects taken"; }
  std::string move_name(Move move) const override {
    return fmt::format("{}:{}", heap_of(move) + 1, taken_by(move));
  }
  // The first of the objects that go.
  MoveLook look_of(const State& state, Move move) const override {
    return {{heaps_of(state)[heap_of(move)] - taken_by(move) + 0.5, heap_of(move) + 0.5}};
  }

 private:
  static Heaps heaps_of(const State& state) { return std::bit_cast<Heaps>(state.position); }
  int heap_of(Move move) const { return action_of(move) % heaps_; }
  int taken_by(Move move) const { return action_of(move) / heaps_ + 1; }

  int heaps_;
  Heaps start_{};
};

}  // namespace

std::unique_ptr<Game> make_nim(const GameSpec& spec) {
  if (spec.heaps.size() > Heaps().size() || std::ranges::max(spec.heaps) > UINT8_MAX)
    throw LimitError("{} is too large: the limit is {} heaps of {}", spec.name, Heaps().size(),
                     UINT8_MAX);
  return std::make_unique<Nim>(spec);
}

}  // namespace plybase
