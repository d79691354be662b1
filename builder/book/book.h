// Opening books: the first layers of a game, of which the last is solved by search.
#pragma once

#include "builder/book/book_layers.h"
#include "schema/format.h"
#include "schema/sql.h"

namespace plybase {

// Backs the values of the last layer up, writes the game into the database, and fills in its layers
// and digests.
void write_book(GameInfo& game, BookLayers& layers, const Connection& database);

}  // namespace plybase
