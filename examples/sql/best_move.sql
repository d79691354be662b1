-- The moves of one position, best first. A winner prefers the shorter game, anyone else the longer.
SELECT move, score, distance, round(random_score, 2) AS random_score
FROM moves
WHERE game = 'tictactoe' AND board = '010200000' AND to_move = 1
ORDER BY score DESC, CASE WHEN score > 0 THEN distance ELSE -distance END, random_score DESC;
