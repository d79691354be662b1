-- Traps: the move that does best in random play loses, though another move would not.
-- An agent that trusts its rollouts walks into each of them.
SELECT m.board, m.to_move, m.move AS tempting, round(m.random_score, 2) AS random_score,
       p.score AS could_have
FROM positions AS p
JOIN moves AS m USING (game, board, to_move)
WHERE p.game = 'tictactoe' AND p.score >= 0 AND m.score < 0
  AND m.random_score > (
    SELECT max(other.random_score) + 1e-9 FROM moves AS other
    WHERE other.game = p.game AND other.board = p.board AND other.to_move = p.to_move
      AND other.score >= 0)
ORDER BY m.random_score DESC, m.board, m.move;
