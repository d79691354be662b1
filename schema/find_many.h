// Many classes of one game at once. In their stored order, each block is unpacked just once.
#pragma once

#include <span>

#include "schema/class_store.h"

namespace plybase {

// What find() gives for the class of each position, or nothing past the horizon. The store's
// connection must hold its read lock.
std::vector<std::optional<Values>> find_many(ClassStore& store, std::span<const Position> positions,
                                             Detail detail, int threads);

}  // namespace plybase
