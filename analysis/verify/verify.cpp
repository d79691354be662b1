#include "analysis/verify/verify.h"

#include <tbb/global_control.h>

#include "base/text.h"
#include "base/threads.h"
#include "schema/open.h"
#include "schema/structure.h"

namespace plybase {
namespace {

void check_digests(ClassStore& store, Findings& findings, Progress& progress) {
  const GameInfo& game = store.game();
  for (const LayerInfo& layer : game.layers) {
    scan_layer(store, layer, findings, {});
    progress.update({game.rules->name() + ": checking digests",
                     game.first_class_id(layer.pieces + 1), game.classes(), "classes"});
  }
}

// What belongs to no one game. Returns whether the tables and views are as we wrote them.
bool check_file(Database& database, const VerifyScope& scope, Findings& findings) {
  const std::vector<std::string> altered = altered_schema_objects(database.connection(), true);
  for (const std::string& name : altered) {
    findings.add({"", "", 0, name + " is missing or altered"});
  }
  if (database.connection().integer("SELECT count(*) FROM main.layer_rows WHERE game_id NOT IN "
                                    "(SELECT game_id FROM main.game_rows)") > 0) {
    findings.add({"", "", 0, "the file has the layers of a game whose entry is missing"});
  }
  if (format_version(database.connection()) != first_format &&
      database.connection().integer(
          "SELECT EXISTS (SELECT 1 FROM main.graph_position_rows WHERE "
          "game_id NOT IN (SELECT game_id FROM main.graph_rows) UNION ALL SELECT 1 FROM "
          "main.graph_blocks WHERE game_id NOT IN (SELECT game_id FROM main.graph_rows))") != 0) {
    findings.add({"", "", 0, "the file has the positions of a game whose entry is missing"});
  }
  for (const UnknownGame& game : database.unknown_games()) {
    if (game.matches_checksum || !scope.is_whole_file) continue;
    findings.add(
        {"", "", 0, fmt::format("the entry for the game {} has been altered", quote(game.name))});
  }
  return altered.empty();
}

}  // namespace

void scan_layer(ClassStore& store, const LayerInfo& layer, Findings& findings,
                const std::function<void(std::vector<ClassRecord>)>& take) {
  const Rules& rules = *store.game().rules;
  bool has_complained = false;
  const auto complain = [&](const DamagedClass& error) {
    has_complained = true;
    findings.add(rules, error.state(), error.cause());
  };
  if (store.scan(layer, {take, complain}) == layer.digest || has_complained) return;
  findings.add(rules, std::nullopt,
               fmt::format("the classes with {} pieces do not match their digest", layer.pieces));
}

std::vector<BookCheck> verify(Database& database, const ChosenGames& games,
                              const VerifyScope& scope, Findings& findings, Progress& progress) {
  const bool quick = scope.quick;
  std::vector<BookCheck> books;
  const tbb::global_control thread_limit(
      tbb::global_control::max_allowed_parallelism,
      startable_threads(scope.resources.threads.value_or(available_cores())));
  const bool has_our_schema = check_file(database, scope, findings);
  if (games.tables.empty() && games.graphs.empty())
    findings.add({"", "", 0, "the file holds no games that this release knows"});
  for (const GameInfo* game : games.tables) {
    const std::unique_ptr<ClassStore> opened = open_store(database.connection(), *game);
    ClassStore& store = *opened;
    const std::uint64_t found_before = findings.total();
    try {
      if (quick) {
        check_digests(store, findings, progress);
      } else if (game->is_book()) {
        books.push_back(prove_book(store, scope, findings, progress));
      } else {
        prove_classes(store, scope, findings, progress);
      }
      // An altered view may be anything, and is never run.
      if (!quick && findings.total() == found_before && has_our_schema) {
        prove_views(store, findings);
      }
      if (!game_digest_follows(store)) {
        findings.add(*game->rules, std::nullopt, "its content does not match its digest");
      }
    } catch (const DamagedFile& error) {
      findings.add(*game->rules, std::nullopt, error.what());
    }
  }
  for (const GraphInfo* graph : games.graphs) {
    if (!graph->rules) {
      GraphStore store(database.connection(), *graph);
      prove_graph(store, quick, findings, progress);
    } else if (const auto book =
                   prove_rules_graph(database.connection(), *graph, scope, findings, progress)) {
      books.push_back(*book);
    }
  }
  if (quick || findings.total() != 0) return books;
  for (const std::string& fault : structural_faults(database.connection()))
    findings.add({"", "", 0, fault});
  return books;
}

}  // namespace plybase
