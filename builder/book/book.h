// Opening books: the first layers of a game, of which the last is solved by search.
#pragma once

#include <vector>

#include "builder/book/solved_log.h"
#include "schema/format.h"
#include "schema/sql.h"

namespace plybase {

// A book's classes, a layer at a time and in stored order.
using BookLayers = std::vector<std::vector<Position>>;

// Those of the start and the next `placements`. Throws LimitError for a book that is too large to
// hold, or too shallow to solve.
BookLayers find_book_layers(const Rules& rules, int placements);

// Backs the values of the last layer up, writes the game into the database, and fills in its layers
// and digests.
void write_book(GameInfo& game, const BookLayers& layers, SolvedPositions solved,
                const Connection& database);

}  // namespace plybase
