-- What format 2 adds to schema.sql: the games that are stored as graphs. Its views take the place
-- of format 1's. docs/file-format.md is the specification.
--
-- As there, any change between a CREATE and its semicolon makes a new format version.

CREATE TABLE graph_rows (
  game_id INTEGER PRIMARY KEY,
  game TEXT NOT NULL UNIQUE,
  description TEXT NOT NULL,
  stored_values TEXT NOT NULL,
  positions INTEGER NOT NULL,
  moves INTEGER NOT NULL,
  move_names INTEGER NOT NULL,
  highest_number INTEGER,
  max_score INTEGER NOT NULL,
  last_stage INTEGER NOT NULL,
  has_cycles INTEGER NOT NULL,
  start_id INTEGER NOT NULL,
  start_board TEXT NOT NULL,
  rules_digest INTEGER NOT NULL,
  digest TEXT NOT NULL,
  checksum INTEGER NOT NULL,
  rules TEXT,
  classes INTEGER NOT NULL,
  classes_digest INTEGER NOT NULL,
  book INTEGER
);

-- The classes of a game whose rules Plybase has.
CREATE TABLE graph_blocks (
  game_id INTEGER NOT NULL,
  first_key BLOB NOT NULL,
  end_key BLOB NOT NULL,
  data BLOB NOT NULL,
  checksum INTEGER NOT NULL
);

CREATE UNIQUE INDEX graph_blocks_by_key ON graph_blocks (game_id, first_key);

CREATE TABLE graph_name_rows (
  game_id INTEGER NOT NULL,
  name_id INTEGER NOT NULL,
  move TEXT NOT NULL,
  checksum INTEGER NOT NULL,
  PRIMARY KEY (game_id, name_id)
) WITHOUT ROWID;

-- row_id is game_id times 2^32, plus the position's id. A row for each move would take far longer to
-- write, so moves holds them all, as digits that any SQLite can take apart.
CREATE TABLE graph_position_rows (
  row_id INTEGER PRIMARY KEY,
  game_id INTEGER NOT NULL,
  board TEXT NOT NULL,
  to_move INTEGER NOT NULL,
  stage INTEGER NOT NULL,
  parent_id INTEGER NOT NULL,
  score INTEGER NOT NULL,
  distance INTEGER,
  random_win REAL,
  random_draw REAL,
  random_loss REAL,
  random_score REAL,
  moves BLOB NOT NULL,
  text TEXT,
  checksum INTEGER NOT NULL
);

CREATE UNIQUE INDEX graph_positions_by_board ON graph_position_rows (game_id, board, to_move);

CREATE VIEW games AS
SELECT game, width, height, layout, classes, start_board, digest
FROM game_rows
UNION ALL
SELECT game, NULL, NULL, CASE positions WHEN 0 THEN 'packed' ELSE 'rows' END, classes, start_board, digest
FROM graph_rows;

CREATE VIEW positions AS
SELECT
  g.game AS game,
  p.board AS board,
  p.to_move AS to_move,
  CASE p.status WHEN 0 THEN 'playing' WHEN 1 THEN 'pass' ELSE 'over' END AS status,
  c.score AS score,
  c.distance AS distance,
  c.random_win AS random_win,
  c.random_draw AS random_draw,
  c.random_loss AS random_loss,
  c.random_score AS random_score
FROM game_rows AS g
CROSS JOIN position_rows AS p ON p.game_id = g.game_id
CROSS JOIN class_rows AS c ON c.game_id = g.game_id AND c.class_id = p.class_id
UNION ALL
SELECT
  g.game,
  p.board,
  p.to_move,
  CASE length(p.moves) WHEN 0 THEN 'over' ELSE 'playing' END,
  p.score,
  p.distance,
  p.random_win,
  p.random_draw,
  p.random_loss,
  p.random_score
FROM graph_rows AS g
CROSS JOIN graph_position_rows AS p ON p.game_id = g.game_id;

-- A game has as many names as any position has moves, so their ids serve to count through those.
CREATE VIEW moves AS
SELECT
  g.game AS game,
  p.board AS board,
  p.to_move AS to_move,
  CASE m.cell WHEN 64 THEN 'pass' ELSE char(97 + m.cell % g.width) || (1 + m.cell / g.width) END
    AS move,
  substr(hex(m.next_board), 1, g.width * g.height) AS next_board,
  -n.score = c.score AS is_best,
  -n.score AS score,
  n.distance + (m.cell <> 64) AS distance,
  n.random_loss AS random_win,
  n.random_draw AS random_draw,
  n.random_win AS random_loss,
  0.0 - n.random_score AS random_score,
  3 - p.to_move AS next_to_move
FROM game_rows AS g
CROSS JOIN position_rows AS p ON p.game_id = g.game_id
CROSS JOIN class_rows AS c ON c.game_id = g.game_id AND c.class_id = p.class_id
CROSS JOIN move_rows AS m ON m.game_id = g.game_id AND m.position_id = p.position_id
LEFT JOIN class_rows AS n ON n.game_id = g.game_id AND n.class_id = m.next_class_id
UNION ALL
SELECT
  g.game,
  p.board,
  p.to_move,
  m.move,
  n.board,
  CASE n.to_move WHEN p.to_move THEN n.score ELSE -n.score END = p.score,
  CASE n.to_move WHEN p.to_move THEN n.score ELSE -n.score END,
  n.distance + 1,
  CASE n.to_move WHEN p.to_move THEN n.random_win ELSE n.random_loss END,
  n.random_draw,
  CASE n.to_move WHEN p.to_move THEN n.random_loss ELSE n.random_win END,
  CASE n.to_move WHEN p.to_move THEN n.random_score ELSE 0.0 - n.random_score END,
  n.to_move
FROM graph_rows AS g
CROSS JOIN graph_position_rows AS p ON p.game_id = g.game_id
CROSS JOIN graph_name_rows AS i ON i.game_id = g.game_id
  AND i.name_id < length(p.moves) / length(g.move_names || g.positions)
CROSS JOIN graph_name_rows AS m ON m.game_id = g.game_id AND m.name_id = CAST(substr(p.moves,
  1 + i.name_id * length(g.move_names || g.positions), length(g.move_names)) AS INTEGER)
CROSS JOIN graph_position_rows AS n ON n.row_id = (g.game_id << 32) + CAST(substr(p.moves,
  1 + i.name_id * length(g.move_names || g.positions) + length(g.move_names),
  length(g.positions)) AS INTEGER);
