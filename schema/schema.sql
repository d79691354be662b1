-- Format 1. docs/file-format.md is the specification.
--
-- Readers compare these statements, to the letter, with those in a file before they trust it.
-- So any change between a CREATE and its semicolon makes a new format version.

CREATE TABLE game_rows (
  game_id INTEGER PRIMARY KEY,
  game TEXT NOT NULL UNIQUE,
  width INTEGER NOT NULL,
  height INTEGER NOT NULL,
  layout TEXT NOT NULL,
  stored_values TEXT NOT NULL,
  horizon INTEGER,
  classes INTEGER NOT NULL,
  start_board TEXT NOT NULL,
  digest TEXT NOT NULL,
  checksum INTEGER NOT NULL
);

CREATE TABLE layer_rows (
  game_id INTEGER NOT NULL,
  pieces INTEGER NOT NULL,
  classes INTEGER NOT NULL,
  orientations INTEGER NOT NULL,
  digest INTEGER NOT NULL,
  PRIMARY KEY (game_id, pieces)
) WITHOUT ROWID;

-- The packed layout.

CREATE TABLE blocks (
  game_id INTEGER NOT NULL,
  class_key BLOB NOT NULL,
  class_id INTEGER NOT NULL,
  checksum INTEGER NOT NULL,
  data BLOB NOT NULL
);

CREATE UNIQUE INDEX blocks_by_key ON blocks (game_id, class_key);

-- The rows layout.

CREATE TABLE class_rows (
  game_id INTEGER NOT NULL,
  class_id INTEGER NOT NULL,
  class_key BLOB NOT NULL,
  score INTEGER NOT NULL,
  distance INTEGER NOT NULL,
  random_win REAL,
  random_draw REAL,
  random_loss REAL,
  random_score REAL,
  checksum INTEGER NOT NULL,
  PRIMARY KEY (game_id, class_id)
) WITHOUT ROWID;

CREATE UNIQUE INDEX class_rows_by_key ON class_rows (game_id, class_key);

CREATE TABLE position_rows (
  game_id INTEGER NOT NULL,
  board TEXT NOT NULL,
  to_move INTEGER NOT NULL,
  status INTEGER NOT NULL,
  position_id INTEGER NOT NULL,
  class_id INTEGER NOT NULL,
  PRIMARY KEY (game_id, board, to_move)
) WITHOUT ROWID;

-- next_board holds two cells a byte, so that hex() gives the digits back.
CREATE TABLE move_rows (
  game_id INTEGER NOT NULL,
  position_id INTEGER NOT NULL,
  cell INTEGER NOT NULL,
  next_board BLOB NOT NULL,
  next_class_id INTEGER,
  PRIMARY KEY (game_id, position_id, cell)
) WITHOUT ROWID;

-- The public views.

CREATE VIEW games AS
SELECT game, width, height, layout, classes, start_board, digest
FROM game_rows;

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
CROSS JOIN class_rows AS c ON c.game_id = g.game_id AND c.class_id = p.class_id;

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
  0.0 - n.random_score AS random_score
FROM game_rows AS g
CROSS JOIN position_rows AS p ON p.game_id = g.game_id
CROSS JOIN class_rows AS c ON c.game_id = g.game_id AND c.class_id = p.class_id
CROSS JOIN move_rows AS m ON m.game_id = g.game_id AND m.position_id = p.position_id
LEFT JOIN class_rows AS n ON n.game_id = g.game_id AND n.class_id = m.next_class_id;
