/* An opponent of adjustable strength: opponent GAME STRENGTH [SEED]
 *
 * At strength 100 it plays perfectly, at 0 at random, and between them it finds the best move that
 * often in a hundred. You move first, by typing a move such as b2. */
#include <plybase.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check(plybase_status status) {
  if (status == PLYBASE_OK) return;
  fprintf(stderr, "opponent: %s\n", plybase_message());
  exit(1);
}

static void show(const plybase_game* game, const uint8_t* board) {
  const int width = plybase_game_width(game);
  for (int cell = 0; cell < width * plybase_game_height(game); ++cell) {
    printf("%c%c", ".ox"[board[cell]], cell % width == width - 1 ? '\n' : ' ');
  }
}

static const plybase_move* ask_user(const plybase_answer* answer) {
  for (char typed[8];;) {
    printf("Your move: ");
    if (scanf("%7s", typed) != 1) exit(0);
    for (int i = 0; i < answer->move_count; ++i) {
      if (strcmp(typed, answer->moves[i].name) == 0) return &answer->moves[i];
    }
    printf("That is not a legal move.\n");
  }
}

int main(int argc, char** argv) {
  if (argc < 3) {
    fprintf(stderr, "usage: opponent GAME STRENGTH [SEED]\n");
    return 2;
  }
  const int strength = atoi(argv[2]);
  srand(argc > 3 ? atoi(argv[3]) : 1);

  plybase_db* db = NULL;
  plybase_game* game = NULL;
  uint8_t board[64];
  uint8_t to_move = 0;
  plybase_answer answer;
  check(plybase_open(NULL, &db));
  check(plybase_game_new(argv[1], &game));
  check(plybase_game_read(game, NULL, NULL, NULL, board, &to_move));

  for (;;) {
    check(plybase_lookup(db, game, board, to_move, NULL, &answer));
    if (answer.move_count == 0) break;
    /* The moves come best first. */
    const plybase_move* move =
        &answer.moves[rand() % 100 < strength ? 0 : rand() % answer.move_count];
    if (to_move == 1 && strcmp(move->name, "pass") != 0) {
      show(game, board);
      move = ask_user(&answer);
    }
    printf("%s %s.\n", to_move == 1 ? "You play" : "I play", move->name);
    const int32_t action = move->action;
    check(plybase_game_play(game, 1, board, &to_move, &action, board, &to_move));
  }

  show(game, board);
  const double yours = to_move == 1 ? answer.values.score : -answer.values.score;
  puts(yours > 0 ? "You win." : yours < 0 ? "I win." : "A draw.");
  plybase_game_free(game);
  plybase_close(db);
  return 0;
}
