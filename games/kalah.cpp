// Kalah. Each word of a position is one side, with a byte for each pit in the order of sowing: its
// houses from the lowest byte on, and then its store.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "games/families.h"

#include "base/text.h"

namespace plybase {
namespace {

constexpr int most_houses = 7;
constexpr int most_seeds = 255;

constexpr Bits seeds_in(Bits side, int pit) {
  return side >> 8 * pit & 255;
}
constexpr int total_of(Bits side) {
  return static_cast<int>(side * 0x0101010101010101U >> 56);
}

// The first player's houses run along the bottom, to its store on the right.
Look kalah_look(int houses) {
  Look look{.ground = Ground::pits,
            .sides = {{{"South", 0, Piece::ring}, {"North", 0, Piece::cross}}},
            .size = {houses + 2.0, 2}};
  for (const Side side : {Side::first, Side::second}) {
    const bool is_south = side == Side::first;
    for (int house = 1; house <= houses; ++house) {
      const double x = is_south ? house : houses + 1 - house;
      look.cells.push_back({fmt::format("{}'s house {}", look.side(side).name, house), x,
                            is_south ? 1.0 : 0.0, false, Shape::pit});
      look.labels.push_back({std::to_string(house),
                             {x + 0.5, is_south ? 2.0 : 0.0},
                             is_south ? LabelLook::Place::below : LabelLook::Place::above});
    }
    look.cells.push_back({look.side(side).name + "'s store", is_south ? houses + 1.0 : 0.0, 0.5,
                          false, Shape::store});
  }
  return look;
}

std::string kalah_words(const GameSpec& spec) {
  return fmt::format(
      "Each player has {} of {} and a store, and South begins. A move takes the seeds of one of "
      "the mover's houses and sows "
      "them one by one round the board, leaving out the other's store. A last seed in one's own "
      "store gives another move. "
      "In an empty house of one's own it goes into the store with the seeds opposite, {}. Once "
      "either side's houses are empty, "
      "each keeps what is on its side, and the score is the difference in seeds.",
      counted(spec.width, "house"), counted(spec.height, "seed"),
      spec.options.empty() ? "if there are any" : "even if there are none");
}

class Kalah final : public GraphRules {
 public:
  explicit Kalah(const GameSpec& spec)
      : GraphRules({.name = spec.name,
                    .title = fmt::format("Kalah, {} of {}{}", counted(spec.width, "house"),
                                         counted(spec.height, "seed"),
                                         spec.options.empty() ? "" : ", with empty captures"),
                    .description = kalah_words(spec),
                    .family = "kalah",
                    .options = spec.options,
                    .look = kalah_look(spec.width),
                    .width = 2 * spec.width + 2,
                    .most_in_cell = 2 * spec.width * spec.height,
                    .separator = ",",
                    .actions = 2 * spec.width + 2,
                    .max_score = 2 * spec.width * spec.height,
                    .last_stage = 2 * spec.width * spec.height,
                    .moves_per_class = spec.width * 0.6}),
        houses_(spec.width),
        in_houses_(low_bits(8 * houses_)),
        captures_nothing_too_(!spec.options.empty()) {}

  State start_state() const override {
    const Bits side = 0x0101010101010101U * (max_score() / 2 / houses_) & in_houses_;
    return {{side, side}};
  }

  // An action is the pit's place in OpenSpiel's board, which begins with the second player's store.
  MoveList moves(const State& state) const override {
    MoveList list;
    for (int house = 0; house < houses_ && (state.position.opponent & in_houses_) != 0; ++house) {
      if (seeds_in(state.position.mover, house) != 0)
        list.add(move_with(house + 1 + (state.to_move == Side::first ? 0 : houses_ + 1)));
    }
    return list;
  }

  State play(const State& state, Move move) const override {
    auto [own, others] = state.position;
    int pit = house_of(move);
    Bits seeds = seeds_in(own, pit);
    for (own -= seeds << 8 * pit; seeds > 0; --seeds) {
      pit = pit == 2 * houses_ ? 0 : pit + 1;
      (pit <= houses_ ? own : others) += bit(8 * (pit <= houses_ ? pit : pit - houses_ - 1));
    }
    if (pit == houses_) return {{own, others}, state.to_move};
    if (pit < houses_ && seeds_in(own, pit) == 1) {
      const Bits captured = seeds_in(others, houses_ - 1 - pit);
      others -= captured << 8 * (houses_ - 1 - pit);
      if (captured != 0 || captures_nothing_too_)
        own += ((captured + 1) << 8 * houses_) - bit(8 * pit);
    }
    return {{others, own}, other(state.to_move)};
  }

  int final_score(const State& state) const override {
    return total_of(state.position.mover) - total_of(state.position.opponent);
  }
  std::string why_no_move(const State& state) const override {
    return fmt::format("One side's houses are empty. Seeds: South {}, North {}.",
                       total_of(state.pieces_of(Side::first)),
                       total_of(state.pieces_of(Side::second)));
  }
  int estimate(const State& state, const Weights& /*weights*/) const override {
    return total_of(state.position.mover & ~in_houses_) -
           total_of(state.position.opponent & ~in_houses_);
  }
  int stage(const State& state) const override {
    return total_of((state.position.mover + state.position.opponent) & ~in_houses_);
  }

  // Of all ways to share out the seeds that are still in play, about one in eight can arise, and
  // fewer where the houses are full.
  double classes_from(const State& state) const override {
    const int seeds = max_score() - stage(state);
    return choices(seeds + 2 * houses_ + 1, 2 * houses_ + 1) / 8 /
           std::pow(std::max(seeds / (2.0 * houses_), 1.0), 2.1 / houses_);
  }

  Contents contents_of(const State& state) const override {
    Contents pits;
    for (const Side side : {Side::first, Side::second}) {
      for (int pit = 0; pit <= houses_; ++pit) pits.push_back(seeds_in(state.pieces_of(side), pit));
    }
    return pits;
  }

  State state_with(const Contents& pits, Side to_move) const override {
    if (const int seeds = std::accumulate(pits.begin(), pits.end(), 0); seeds != max_score())
      throw InputError("the board has {}, but {} has {}", counted(seeds, "seed"), name(),
                       max_score());
    Position sides;
    for (int pit = 0; pit <= houses_; ++pit) {
      sides.mover |= Bits{pits[pit]} << 8 * pit;
      sides.opponent |= Bits{pits[houses_ + 1 + pit]} << 8 * pit;
    }
    return State::of(sides.mover, sides.opponent, to_move);
  }

  std::string stage_words() const override { return "seeds in the stores"; }
  std::string move_name(Move move) const override { return std::to_string(house_of(move) + 1); }
  MoveLook look_of(const State& /*state*/, Move move) const override {
    return {look().cells[action_of(move) - 1].centre()};
  }

 private:
  int house_of(Move move) const { return (action_of(move) - 1) % (houses_ + 1); }

  int houses_;
  Bits in_houses_;
  bool captures_nothing_too_;
};

}  // namespace

std::unique_ptr<Game> make_kalah(const GameSpec& spec) {
  if (spec.width > most_houses || spec.height > most_seeds / 2 / spec.width) {
    throw LimitError("{} is too large: the limit is {} houses a side, and {} seeds in all",
                     spec.name, most_houses, most_seeds);
  }
  return std::make_unique<Kalah>(spec);
}

}  // namespace plybase
