-- For each number of pieces: how many positions there are, and how they stand for the side to move.
SELECT length(replace(board, '0', '')) AS pieces, count(*) AS positions,
       sum(score > 0) AS won, sum(score = 0) AS drawn, sum(score < 0) AS lost,
       sum(status = 'over') AS finished
FROM positions
WHERE game = 'othello-4x4'
GROUP BY pieces;
