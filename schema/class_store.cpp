#include "schema/class_store.h"

#include <algorithm>

#include "notation/names.h"
#include "schema/packed_layout.h"
#include "schema/rows_layout.h"

namespace plybase {

DamagedClass::DamagedClass(const std::string& label, const Rules& rules,
                           std::optional<Position> position, const char* cause)
    : DamagedFile("{} is damaged: {}{}: {}", label, rules.name(),
                  position ? " " + state_text(rules, rules.in_turn(*position)) : "", cause),
      state_(position ? std::optional(rules.in_turn(*position)) : std::nullopt),
      cause_(cause) {}

std::unique_ptr<ClassStore> open_store(const Connection& connection, const GameInfo& game) {
  return game.layout == Layout::rows ? open_rows(connection, game) : open_packed(connection, game);
}

bool are_whole(ClassStore& store, const std::vector<LayerInfo>& layers) try {
  return std::ranges::all_of(
      layers, [&](const LayerInfo& layer) { return store.scan(layer, {}) == layer.digest; });
} catch (const DamagedFile&) {
  return false;
}

bool is_whole(ClassStore& store) try {
  return are_whole(store, store.game().layers) && game_digest_follows(store);
} catch (const DamagedFile&) {
  return false;
}

bool game_digest_follows(const ClassStore& store) {
  const GameInfo& game = store.game();
  const bool has_views = game.layout == Layout::rows;
  return game.digest == game.digest_with(has_views ? view_digest(store.connection(), game) : 0);
}

}  // namespace plybase
