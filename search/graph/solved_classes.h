// Every class that a position leads to, with its exact values. A class is for its side to move, so
// each move says whether the turn passes.
#pragma once

#include "base/memory_budget.h"
#include "games/values.h"
#include "search/graph/class_index.h"
#include "search/graph/retrograde.h"

namespace plybase {

struct ClassWalk {
  const GraphRules& rules;
  State root;
  bool with_random_values = true;
  // Hears of the classes so far and their bytes, and throws if that is too much.
  std::function<void(Node classes, std::uint64_t bytes)> check_size;
  // If not, find() may not be called.
  bool keeps_index = true;
  Workers workers;

  // Roughly the most that it will hold.
  double bytes_needed() const;
};

// Nothing about it depends on the workers.
class SolvedClasses {
 public:
  SolvedClasses(const ClassWalk& walk, Progress& progress);

  Node size() const { return classes_.size(); }
  std::uint64_t bytes() const {
    return classes_.bytes() + standings_.size() * sizeof(Standing) +
           random_.size() * sizeof(RandomPlay);
  }
  Position operator[](Node node) const { return classes_[node]; }
  Node find(Position position) const { return classes_.find(position); }
  Values values(Node node) const;
  void prefetch(Node node) const {
    prefetch_far(&standings_[node]);
    if (!random_.empty()) prefetch_far(&random_[node]);
  }

 private:
  struct Task;

  void walk_all(const ClassWalk& walk, ParentLists* parents, MoveGraph* graph, Progress& progress);
  void expand(const GraphRules& rules, Task& task, Node end) const;
  void number_new_classes(Task& task);

  ClassIndex classes_;
  std::uint64_t moves_ = 0;
  LargeVector<Standing> standings_;
  LargeVector<RandomPlay> random_;
};

}  // namespace plybase
