// fit_network GAME ROUNDS FILE: fits the network that orders Othello's moves, and writes its
// weights.
#include <fmt/format.h>

#include <fstream>

#include "base/errors.h"
#include "games/catalog.h"
#include "teacher.h"

namespace plybase {
namespace {

constexpr std::size_t examples_per_round = 100'000;
constexpr std::size_t steps_per_round = 4 * examples_per_round;
constexpr std::size_t most_examples = 4'000'000;
constexpr float first_rate = 0.0015F;

// The newest examples, whose labels are the best.
class Pool {
 public:
  void add(const std::vector<Example>& fresh, std::size_t room) {
    for (const Example& example : fresh) {
      if (examples_.size() < room) {
        examples_.push_back(example);
      } else {
        examples_[oldest_++ % examples_.size()] = example;
      }
    }
  }

  // Each example is drawn some steps early, so that its rows are fetched in time.
  void teach(Learner& learner, float rate) {
    std::array<Example, 16> coming;
    for (Example& example : coming) example = any();
    for (std::size_t step = 0; step < steps_per_round; ++step) {
      learner.learn(std::exchange(coming[step % coming.size()], any()), rate);
      learner.prefetch(coming[(step + 2) % coming.size()].position);
    }
  }

 private:
  const Example& any() { return examples_[random_() % examples_.size()]; }

  std::vector<Example> examples_;
  std::size_t oldest_ = 0;
  std::mt19937_64 random_{std::random_device()()};
};

void fit(const Rules& rules, int rounds, const char* path) {
  const Patterns patterns = othello_patterns(rules.geometry());
  if (patterns.size() == 0) throw InputError("only 6x6 and 8x8 Othello have a network");
  LargeArray<std::byte> memory;
  memory.grow_and_discard(Nnue::bytes_of(patterns));
  const std::span weights(memory.data(), memory.size());
  Learner learner(rules.geometry(), patterns);
  learner.write(weights);
  Teacher teacher(rules, weights);
  Pool pool;
  for (int round = 1; round <= rounds; ++round) {
    pool.add(teacher.examples(examples_per_round),
             std::clamp(round * examples_per_round / 4, 2 * examples_per_round, most_examples));
    pool.teach(learner,
               first_rate * (1.02F - static_cast<float>(round) / static_cast<float>(rounds)));
    learner.write(weights);
    fmt::print(stderr, "Round {}: off by {:.1f} discs\n", round, learner.lead_error());
  }
  std::ofstream file;
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.open(path, std::ios::binary);
  file.write(reinterpret_cast<const char*>(weights.data()), std::ssize(weights));
  file.close();
}

}  // namespace
}  // namespace plybase

int main(int argc, char** argv) try {
  if (argc != 4 || !plybase::has_fast_target())
    throw plybase::InputError("usage: fit_network GAME ROUNDS FILE, on a processor with AVX2");
  plybase::fit(*plybase::make_game(argv[1]), std::stoi(argv[2]), argv[3]);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  std::fputc('\n', stderr);
  return 2;
}
