// library_test FILE...: threads that share handles must each get the known answers.
#include <array>
#include <atomic>
#include <cstdio>
#include <cstring>
#include <string>
#include <thread>
#include <vector>

#include "plybase.h"

namespace {

std::atomic<int> passed = 0;
std::atomic<int> failed = 0;

void expect(bool holds, const char* what) {
  ++(holds ? passed : failed);
  if (!holds) std::fprintf(stderr, "failed: %s (%s)\n", what, plybase_message());
}

bool has(char* json, const char* part) {
  const bool is_there = json != nullptr && std::strstr(json, part) != nullptr;
  plybase_free(json);
  return is_there;
}

struct Shared {
  plybase_db* db = nullptr;
  plybase_game* game = nullptr;
  plybase_options* options = nullptr;
};

// Plays perfectly, by calling the library from within its own callback.
int perfect(void* context, size_t count, const uint8_t* boards, const uint8_t* to_move,
            const uint8_t* /*legal*/, double* probabilities, double* /*values*/) {
  const Shared& shared = *static_cast<const Shared*>(context);
  for (size_t row = 0; row < count; ++row) {
    plybase_answer answer;
    if (plybase_lookup(shared.db, shared.game, boards + 9 * row, to_move[row], nullptr, &answer) !=
        PLYBASE_OK)
      return 1;
    probabilities[9 * row + answer.moves[0].action] = 1;
  }
  return 0;
}

void use(Shared shared, int thread) {
  constexpr size_t count = 200;
  std::array<uint8_t, 9 * count> boards{};
  std::array<uint8_t, count> to_move{};
  std::array<plybase_values, count> values{};
  const plybase_table table{values.data()};
  for (int round = 0; round < 3; ++round) {
    char* json = nullptr;
    plybase_lookup_json(shared.db, nullptr, "102000000", nullptr, nullptr, nullptr, &json);
    expect(has(json, R"("best":["a3","c3","a2"])"), "a lookup");

    expect(plybase_sample(shared.db, shared.game, count, shared.options, boards.data(),
                          to_move.data()) == PLYBASE_OK,
           "a sample");
    std::fill_n(boards.begin(), 9, 0);
    to_move[0] = 1;
    expect(plybase_lookup_many(shared.db, shared.game, count, boards.data(), to_move.data(),
                               nullptr, &table) == PLYBASE_OK &&
               values[0].distance == 9,
           "many lookups");

    boards[9 * thread] = 7;
    expect(plybase_lookup_many(shared.db, shared.game, count, boards.data(), to_move.data(),
                               nullptr, &table) == PLYBASE_BAD_INPUT &&
               std::string(plybase_message()).starts_with("row " + std::to_string(thread) + ":"),
           "the thread's own error");

    json = nullptr;
    plybase_grade(shared.db, shared.game, perfect, &shared, shared.options, &json);
    expect(has(json, R"("mean_regret":0.0)"), "a grade");
  }
}

// The solver's own threads share its table.
void solve_on_threads(const Shared& shared) {
  plybase_options_set(shared.options, "threads", "3");
  plybase_options_set(shared.options, "values", "score");
  plybase_options_set(shared.options, "no-moves", "1");
  char* json = nullptr;
  plybase_lookup_json(shared.db, "othello-6x6", nullptr, nullptr, "b3b4c5d6a5c2d2d1e1b2d5e4",
                      shared.options, &json);
  expect(has(json, R"("score":-12,)"), "Othello on three threads");
  json = nullptr;
  plybase_lookup_json(shared.db, "connect4-6x4", nullptr, nullptr, nullptr, shared.options, &json);
  expect(has(json, R"("score":-1,)"), "Connect Four on three threads");
}

}  // namespace

int main(int argc, char** argv) {
  for (int file = 1; file < argc; ++file) {
    Shared shared;
    expect(plybase_open(argv[file], &shared.db) == PLYBASE_OK &&
               plybase_game_new("tictactoe", &shared.game) == PLYBASE_OK &&
               plybase_options_new(&shared.options) == PLYBASE_OK &&
               plybase_options_set(shared.options, "sample", "50") == PLYBASE_OK,
           "setting up");
    std::vector<std::jthread> threads(6);
    for (int thread = 0; thread < std::ssize(threads); ++thread)
      threads[thread] = std::jthread(use, shared, thread);
    threads.clear();
    if (file == 1) solve_on_threads(shared);
    plybase_options_free(shared.options);
    plybase_game_free(shared.game);
    plybase_close(shared.db);
  }
  std::printf("%d passed, %d failed\n", passed.load(), failed.load());
  return failed == 0 && passed > 0 ? 0 : 1;
}
