"""Solves one of OpenSpiel's games, and grades that library's own MCTS bot on every position of it."""

import pyspiel  # type: ignore[import]

import plybase

spiel = pyspiel.load_game("hex(num_cols=3,num_rows=3)")
bot = pyspiel.MCTSBot(spiel, pyspiel.RandomRolloutEvaluator(1, 1), 2, 50, 100, False, 1, False)
game = plybase.adapters.openspiel(spiel)
grade = plybase.solve(game).grade(game, bot)
print(f"With 50 simulations it blunders in {grade['blunder_rate']:.1%} of the critical positions.")
print("Its worst is the action {move}, in place of {best}, here:\n{board}".format(**grade["worst"][0]))
