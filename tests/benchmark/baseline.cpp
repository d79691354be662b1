// The yardstick for the builder's speed: the obvious solver, done competently. It goes depth first
// over bitboards, with one flat hash table, on one thread, and writes no file. It shares no code
// with the product, so it is also a second opinion on large boards.
//
//     baseline othello|connect4 WIDTH HEIGHT LOG2_OF_TABLE_SIZE
#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

namespace {

using Board = std::uint32_t;

struct Outcome {
  float win;
  float loss;
  float mean;
  std::int8_t score;
  std::uint8_t distance;
};

class Solver {
 public:
  Solver(bool is_othello, int width, int height, int table_bits)
      : is_othello_(is_othello),
        width_(width),
        all_(static_cast<Board>((std::uint64_t{1} << width * height) - 1)),
        table_bits_(table_bits),
        table_(static_cast<Entry*>(std::calloc(std::size_t{1} << table_bits, sizeof(Entry))),
               std::free) {
    if (!table_) std::abort();
    for (int cell = 0; cell < width * height; ++cell) {
      const int x = cell % width;
      if (x > 0 && x < width - 1) inner_ |= Board{1} << cell;
      if (x + 3 < width) room_to_the_right_ |= Board{1} << cell;
      if (x >= 3) room_to_the_left_ |= Board{1} << cell;
    }
    add_mirror(height, true, false);
    if (!is_othello) return;
    add_mirror(height, false, true);
    add_mirror(height, true, true);
  }

  std::uint64_t classes() const { return classes_; }

  Outcome solve(Board own, Board other) {
    const std::uint64_t key = class_of(own, other) + 1;
    const std::uint64_t size = std::uint64_t{1} << table_bits_;
    std::uint64_t slot = key * 0xD6E8FEB86659FD93U >> (64 - table_bits_);
    while (table_.get()[slot].key != 0 && table_.get()[slot].key != key) {
      slot = (slot + 1) & (size - 1);
    }
    Entry& entry = table_.get()[slot];
    if (entry.key == 0) {
      if (++classes_ == size) std::abort();
      entry.key = key;
      entry.outcome = is_othello_ ? solve_othello(own, other) : solve_connect4(own, other);
    }
    return entry.outcome;
  }

 private:
  struct Entry {
    std::uint64_t key;
    Outcome outcome;
  };
  // The image of a set of cells, looked up 11 bits at a time.
  using Mirror = std::array<std::array<Board, 2048>, 3>;

  void add_mirror(int height, bool across, bool down) {
    Mirror& mirror = mirrors_.emplace_back();
    for (int cell = 0; cell < width_ * height; ++cell) {
      const int x = across ? width_ - 1 - cell % width_ : cell % width_;
      const int y = down ? height - 1 - cell / width_ : cell / width_;
      for (Board piece = 0; piece < 2048; ++piece) {
        mirror[cell / 11][piece] |= (piece >> cell % 11 & 1) << (y * width_ + x);
      }
    }
  }

  std::uint64_t class_of(Board own, Board other) const {
    std::uint64_t least = std::uint64_t{own} << 32 | other;
    for (const Mirror& mirror : mirrors_) {
      const auto image = [&](Board set) {
        return mirror[0][set & 2047] | mirror[1][set >> 11 & 2047] | mirror[2][set >> 22];
      };
      least = std::min(least, std::uint64_t{image(own)} << 32 | image(other));
    }
    return least;
  }

  static Outcome finished(int score) {
    return {score > 0 ? 1.0F : 0.0F, score < 0 ? 1.0F : 0.0F, static_cast<float>(score),
            static_cast<std::int8_t>(score), 0};
  }

  template <class Flips>
  Outcome best_of(Board own, Board other, Board moves, Flips flips_of) {
    const auto number = static_cast<float>(std::popcount(moves));
    Outcome total{0, 0, 0, INT8_MIN, 0};
    for (; moves != 0; moves &= moves - 1) {
      const Board placed = moves & -moves;
      const Board flips = flips_of(placed);
      const Outcome reply = solve(other ^ flips, own | flips | placed);
      total.win += reply.loss / number;
      total.loss += reply.win / number;
      total.mean -= reply.mean / number;
      const auto score = static_cast<std::int8_t>(-reply.score);
      const auto distance = static_cast<std::uint8_t>(reply.distance + 1);
      if (score > total.score ||
          (score == total.score && (distance < total.distance) == (score > 0))) {
        total.score = score;
        total.distance = distance;
      }
    }
    return total;
  }

  // Calls `visit(run, end)` for each direction: the other side's discs in line from `from`, and the
  // cells just past them.
  template <class Visit>
  void for_each_run(Board from, Board other, Visit visit) const {
#pragma GCC unroll 4
    for (const int step : {1, width_ - 1, width_, width_ + 1}) {
      const Board open = step == width_ ? other : other & inner_;
      Board up = 0;
      Board down = 0;
      for (Board tip = from << step & open; tip != 0; tip = tip << step & open) up |= tip;
      for (Board tip = from >> step & open; tip != 0; tip = tip >> step & open) down |= tip;
      visit(up, up << step);
      visit(down, down >> step);
    }
  }

  Board othello_moves(Board own, Board other) const {
    Board ends = 0;
    for_each_run(own, other, [&](Board /*run*/, Board end) { ends |= end; });
    return ends & all_ & ~(own | other);
  }

  Outcome solve_othello(Board own, Board other) {
    if (const Board moves = othello_moves(own, other)) {
      return best_of(own, other, moves, [&](Board placed) {
        Board flips = 0;
        for_each_run(placed, other,
                     [&](Board run, Board end) { flips |= (end & own) != 0 ? run : 0; });
        return flips;
      });
    }
    if (othello_moves(other, own) == 0) return finished(std::popcount(own) - std::popcount(other));
    const Outcome reply = solve(other, own);
    return {reply.loss, reply.win, -reply.mean, static_cast<std::int8_t>(-reply.score),
            reply.distance};
  }

  Outcome solve_connect4(Board own, Board other) {
    const auto four = [&](int step) {
      const std::uint64_t pairs = other & other >> step;
      return pairs & pairs >> 2 * step;
    };
    if ((((four(1) | four(width_ + 1)) & room_to_the_right_) | four(width_) |
         (four(width_ - 1) & room_to_the_left_)) != 0) {
      return finished(-1);
    }
    const Board empty = all_ & ~(own | other);
    const Board moves = empty & ~(empty >> width_);
    return moves == 0 ? finished(0)
                      : best_of(own, other, moves, [](Board /*placed*/) { return Board{0}; });
  }

  bool is_othello_;
  int width_;
  Board all_;
  Board inner_ = 0;
  Board room_to_the_right_ = 0;
  Board room_to_the_left_ = 0;
  int table_bits_;
  std::unique_ptr<Entry, void (*)(void*)> table_;
  std::vector<Mirror> mirrors_;
  std::uint64_t classes_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() != 4 || (words[0] == "othello" && words[1] == words[2])) {
    std::fputs(
        "usage: baseline othello|connect4 WIDTH HEIGHT LOG2_OF_TABLE_SIZE (no square Othello)\n",
        stderr);
    return 2;
  }
  const bool is_othello = words[0] == "othello";
  const int width = std::stoi(words[1]);
  const int height = std::stoi(words[2]);
  Solver solver(is_othello, width, height, std::stoi(words[3]));
  const Board corner = is_othello ? Board{1} << ((height / 2 - 1) * width + width / 2 - 1) : 0;
  const Outcome start = solver.solve(corner << 1 | corner << width, corner | corner << (width + 1));
  std::printf(
      R"({"classes": %llu, "score": %d, "distance": %d, "random_win": %f, "random_loss": %f, "random_score": %f})"
      "\n",
      static_cast<unsigned long long>(solver.classes()), start.score, start.distance, start.win,
      start.loss, start.mean);
}
