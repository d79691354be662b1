#include "analysis/verify/verify.h"

#include "base/text.h"
#include "schema/open.h"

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

void check_structure(const Connection& connection, Findings& findings) {
  Statement check(connection, "PRAGMA main.integrity_check(3)");
  while (check.step()) {
    if (check.bytes(0) == "ok") continue;
    findings.add(
        {"", "", 0,
         "SQLite reports: " + printable(replace_all(std::string(check.bytes(0)), "\n", " "))});
  }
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

void verify(Database& database, const std::vector<const GameInfo*>& games, bool quick,
            Findings& findings, Progress& progress) {
  const std::vector<std::string> altered = altered_schema_objects(database.connection(), true);
  for (const std::string& name : altered) {
    findings.add({"", "", 0, name + " is missing or altered"});
  }
  if (database.connection().integer("SELECT count(*) FROM main.layer_rows WHERE game_id NOT IN "
                                    "(SELECT game_id FROM main.game_rows)") > 0) {
    findings.add({"", "", 0, "the file has the layers of a game whose entry is missing"});
  }
  if (games.empty()) findings.add({"", "", 0, "the file holds no games"});
  for (const GameInfo* game : games) {
    ClassStore& store = *database.oracle(*game->rules).store();
    const std::uint64_t found_before = findings.total();
    try {
      if (quick) {
        check_digests(store, findings, progress);
      } else {
        prove_classes(store, findings, progress);
      }
      // An altered view may be anything, and is never run.
      if (!quick && findings.total() == found_before && altered.empty()) {
        prove_views(store, findings);
      }
      if (!game_digest_follows(store)) {
        findings.add(*game->rules, std::nullopt, "its content does not match its digest");
      }
    } catch (const DamagedFile& error) {
      findings.add(*game->rules, std::nullopt, error.what());
    }
  }
  if (!quick && findings.total() == 0) check_structure(database.connection(), findings);
}

}  // namespace plybase
