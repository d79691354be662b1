// A proof of a file, by the plain rules and none of the builder's code.
#pragma once

#include "analysis/verify/findings.h"
#include "base/files.h"
#include "base/progress.h"
#include "lookup/database.h"

namespace plybase {

struct VerifyScope {
  bool quick = false;
  // If not, the games were picked by name, and the others do not count.
  bool is_whole_file = true;
  // How many classes of a book's last layer to solve again. By default all if that is quick, or
  // else a few.
  std::optional<std::uint64_t> book_sample;
  std::uint64_t seed = 1;
  SolverResources resources;
  // For the layers that memory does not hold.
  std::optional<Path> scratch;
};

struct BookCheck {
  std::string game;
  // The classes whose values rest on a search, and how many of them were searched again.
  std::uint64_t searched = 0;
  std::uint64_t solved_again = 0;
};

// Checks every checksum and digest of the games. Unless `quick`, it also checks SQLite's own
// structure, and proves the games' classes and views.
std::vector<BookCheck> verify(Database& database, const ChosenGames& games,
                              const VerifyScope& scope, Findings& findings, Progress& progress);

// Solves the game again from the last layer up, over the stored classes, and compares. It shows
// that the start is stored, that every child is stored or past the horizon, that nothing else is,
// and that every value is right.
void prove_classes(ClassStore& store, const VerifyScope& scope, Findings& findings,
                   Progress& progress);

// The same for a book, whose last layer is solved again by search, wholly or in part.
BookCheck prove_book(ClassStore& store, const VerifyScope& scope, Findings& findings,
                     Progress& progress);

// Shows that a graph's rows are whole, and that all its values and stages follow from its moves and
// results. Unless `quick`, which stops after the first.
void prove_graph(GraphStore& store, bool quick, Findings& findings, Progress& progress);

// The same for a game whose rules Plybase has: it has just the classes that the start leads to, all
// their values follow from the rules, and its rows agree with them. A book's last layer is solved
// again, wholly or in part.
std::optional<BookCheck> prove_rules_graph(const Connection& connection, const GraphInfo& graph,
                                           const VerifyScope& scope, Findings& findings,
                                           Progress& progress);

// What docs/file-format.md promises of each layout.
struct Tolerance {
  double chance;
  double score;
};

// The first value that is not as proven, in words.
std::optional<std::string> difference(const Values& stored, const Values& proven,
                                      Tolerance tolerance);

// Shows that `positions` and `moves` have exactly the rows that the rules and the classes give.
void prove_views(const ClassStore& store, Findings& findings);

// Passes a layer's classes to `take`, and notes each checksum and digest that fails.
void scan_layer(ClassStore& store, const LayerInfo& layer, Findings& findings,
                const std::function<void(std::vector<ClassRecord>)>& take);

}  // namespace plybase
