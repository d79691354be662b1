#include <algorithm>
#include <random>
#include <utility>

#include "analysis/verify/verify.h"
#include "notation/names.h"
#include "search/exact/solve_many.h"

namespace plybase {
namespace {

constexpr std::uint64_t usual_sample = 20;

class BookProof {
 public:
  BookProof(ClassStore& store, Findings& findings)
      : game_(store.game()), rules_(*game_.rules), findings_(findings) {
    claim_.require(game_.classes() * (sizeof(Stored) + sizeof(Position)),
                   "the proof of " + rules_.name());
    records_.reserve(std::min<std::uint64_t>(game_.classes(), 1 << 26));
    for (const LayerInfo& layer : game_.layers) {
      const std::size_t before = records_.size();
      scan_layer(store, layer, findings, [&](const std::vector<ClassRecord>& some) {
        for (const auto& [position, values] : some) {
          records_.push_back({position, static_cast<std::int16_t>(values.score),
                              static_cast<std::int16_t>(values.distance)});
        }
      });
      check_counts(layer, std::span(records_).subspan(before));
    }
  }

  // Returns the classes that only a search can prove.
  std::vector<Position> prove_inner_layers() {
    std::vector<Position> searched;
    searched.reserve(game_.layers.back().classes);
    if (reach(rules_.start()) == nullptr) fault(rules_.start(), "the start is not stored");
    for (const Stored& record : records_) {
      const Position position = record.position;
      const MoveList moves = rules_.moves(position);
      if (!moves.empty() && moves[0] != pass_move && game_.is_past_horizon(position.pieces() + 1)) {
        searched.push_back(position);
        continue;
      }
      Backup backup;
      bool has_children = true;
      for (const Move move : moves) {
        if (const Stored* child = reach(rules_.play(position, move))) {
          backup.add(child->values().before(move));
        } else if (std::exchange(has_children, false)) {
          fault(position,
                fmt::format("the position after {} is not stored", rules_.move_name(move)));
        }
      }
      if (has_children)
        compare(position,
                moves.empty() ? Values::finished(rules_.final_score(position)) : backup.result());
    }
    for (const Stored& record : records_) {
      if (!record.is_reached) fault(record.position, "it is stored, but no move leads to it");
    }
    return searched;
  }

  void compare(Position position, const Values& proven) {
    if (auto problem = difference(find(position)->values(), proven, {}))
      fault(position, std::move(*problem));
  }

 private:
  struct Stored {
    Position position;
    std::int16_t score;
    std::int16_t distance;
    bool is_reached = false;

    Values values() const { return {score, distance}; }
  };

  // Null if it is not stored.
  Stored* find(Position canonical) {
    const auto found =
        std::ranges::lower_bound(records_, canonical, stored_before, &Stored::position);
    return found != records_.end() && found->position == canonical ? &*found : nullptr;
  }

  const Stored* reach(Position position) {
    Stored* found = find(rules_.class_of(position));
    if (found != nullptr) found->is_reached = true;
    return found;
  }

  void fault(Position position, std::string problem) {
    findings_.add(rules_, rules_.in_turn(position), std::move(problem));
  }

  void check_counts(const LayerInfo& layer, std::span<const Stored> records) {
    std::uint64_t orientations = 0;
    for (std::size_t i = 0; i < records.size(); ++i) {
      const Position position = records[i].position;
      orientations += rules_.geometry().orientations(position);
      if (position.pieces() != layer.pieces ||
          (i > 0 && !stored_before(records[i - 1].position, position)))
        fault(position, "it is stored out of order");
    }
    if (records.size() == layer.classes && orientations == layer.orientations) return;
    findings_.add(rules_, std::nullopt,
                  fmt::format("the counts of the layer with {} pieces are wrong", layer.pieces));
  }

  const GameInfo& game_;
  const Rules& rules_;
  Findings& findings_;
  std::vector<Stored> records_;
  MemoryClaim claim_;
};

}  // namespace

BookCheck prove_book(ClassStore& store, const VerifyScope& scope, Findings& findings,
                     Progress& progress) {
  const Rules& rules = *store.game().rules;
  const std::uint64_t found_before = findings.total();
  BookProof proof(store, findings);
  std::vector<Position> searched =
      findings.total() == found_before ? proof.prove_inner_layers() : std::vector<Position>();
  BookCheck check{rules.name(), searched.size()};
  if (searched.empty() || findings.total() != found_before) return check;

  const bool is_quick = make_exact_solver(rules)->least_seconds(searched.front()) *
                            static_cast<double>(searched.size()) <
                        1;
  check.solved_again = std::min<std::uint64_t>(
      scope.book_sample.value_or(is_quick ? UINT64_MAX : usual_sample), searched.size());
  std::mt19937_64 random(scope.seed);
  for (std::size_t i = 0; i < check.solved_again && check.solved_again < searched.size(); ++i) {
    std::swap(searched[i], searched[i + random() % (searched.size() - i)]);
  }
  searched.resize(check.solved_again);
  Progress::Report report{rules.name() + ": searching again", 0, searched.size(), "positions"};
  const auto take = [&](std::size_t index, const Values& values) {
    proof.compare(searched[index], values);
    ++report.done;
  };
  solve_many(
      rules, searched.size(), [&](std::size_t index) { return searched[index]; }, scope.resources,
      take, [&] { progress.update(report); });
  return check;
}

}  // namespace plybase
