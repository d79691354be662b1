#include "builder/plan/forecast.h"

#include <sys/stat.h>

#include <cmath>

#include "base/units.h"
#include "builder/plan/memory_plan.h"
#include "builder/shards/tally.h"

namespace plybase {
namespace {

constexpr std::uint64_t classes_of_telling_layer = 300'000;
constexpr double most_projected_classes = 1e15;
constexpr double forecast_error = 2;

// Measured on games of up to some hundred million classes, and rounded down.
constexpr double bytes_per_saved_key = 0.4;
double bytes_per_stored_class(const GameInfo& game, int pieces) {
  if (game.is_past_horizon(pieces)) return 0;
  if (!game.rules->wins_have_margins()) return game.stores_random_values(pieces) ? 2.5 : 0.35;
  return game.stores_random_values(pieces) ? 4.2 : 1.1;
}

// What the job has from an earlier run counts as room for it.
double bytes_in(const Path& folder) {
  std::error_code ignored;
  double bytes = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, ignored)) {
    if (entry.is_regular_file(ignored)) bytes += static_cast<double>(entry.file_size(ignored));
  }
  return bytes;
}

// Of the empty cells and of the pieces, in project_layers().
std::pair<double, double> powers_of_decline(const Rules& rules) {
  switch (rules.family()) {
    case Family::othello:
      return {1.2, 0.1};
    case Family::line_game:
    case Family::other:
      return rules.pieces_fall() ? std::pair(0.55, 0.35) : std::pair(0.65, 1.45);
  }
  throw_internal_error("a family of games has no forecast");
}

bool is_one_disk(const Path& one, const Path& other) {
  struct stat first {};
  struct stat second {};
  return stat(one.c_str(), &first) == 0 && stat(other.c_str(), &second) == 0 &&
         first.st_dev == second.st_dev;
}

}  // namespace

// The factor from one layer to the next is taken over two layers, since odd and even ones differ.
// It falls with a power of the empty cells and one of the pieces, both fitted to three or four
// boards of each family. None of those was off by more than a factor of 1.6.
std::vector<LayerSize> project_layers(const Rules& rules, std::vector<LayerSize> known) {
  const std::size_t size = known.size();
  if (size < 3 || known.back().classes == 0) return known;
  const int cells = rules.geometry().most_pieces();
  const LayerSize last = known.back();
  const double growth =
      std::sqrt(static_cast<double>(last.classes) / static_cast<double>(known[size - 3].classes));
  const double empties_then = cells - static_cast<double>(last.pieces) + 1.5;
  const double pieces_then = static_cast<double>(last.pieces) - 0.5;
  const auto [by_empties, by_pieces] = powers_of_decline(rules);
  auto classes = static_cast<double>(last.classes);
  for (int pieces = static_cast<int>(last.pieces) + 1; pieces <= cells; ++pieces) {
    const double fall = std::pow((cells - pieces + 1) / empties_then, by_empties) *
                        std::pow(pieces_then / pieces, by_pieces);
    classes = std::min(classes * growth * fall, most_projected_classes);
    known.push_back({static_cast<std::uint64_t>(pieces), static_cast<std::uint64_t>(classes)});
  }
  return known;
}

std::vector<LayerSize> forecast_layers(const Rules& rules, const std::vector<LayerSize>& known) {
  const auto telling = std::ranges::find_if(
      known, [](const LayerSize& size) { return size.classes >= classes_of_telling_layer; });
  if (telling == known.end()) return {};
  return project_layers(rules, {known.begin(), telling + 1});
}

// Going backwards, the file grows while the keys of the solved layers go.
void check_disk(const GameInfo& game, const std::vector<LayerSize>& sizes, bool is_forecast,
                const DiskUse& use) {
  const bool has_both = use.output && is_one_disk(use.scratch, *use.output);
  const double share = 1.0 / use.ranks;
  double keys = bytes_per_saved_key * static_cast<double>(total_classes(sizes));
  double values = 0;
  double file = 0;
  double peak = 0;
  std::uint64_t children = 0;
  for (const LayerSize& size : std::vector(sizes.rbegin(), sizes.rend())) {
    const auto classes = static_cast<double>(size.classes);
    values =
        std::max(values, (classes + static_cast<double>(std::exchange(children, size.classes))) *
                             static_cast<double>(game.has_random_values ? sizeof(SingleTally)
                                                                        : sizeof(MinimaxTally)));
    file += classes * bytes_per_stored_class(game, static_cast<int>(size.pieces));
    peak = std::max(peak, (keys + values) * share + (has_both ? file : 0));
    keys -= classes * bytes_per_saved_key;
  }
  const auto check = [&](double need, const Path& folder) {
    double room = static_cast<double>(std::filesystem::space(folder).available) + bytes_in(folder);
    if (has_both && *use.output != use.scratch) room += bytes_in(*use.output);
    if (need / (is_forecast ? forecast_error : 1) <= room) return;
    const auto in_words = [](double bytes) {
      return byte_size(static_cast<std::uint64_t>(std::min(bytes, 1e19)));
    };
    throw NotEnoughRoom(
        Remedy{std::string(game.has_random_values ? "`values minimax` needs less, " : "") +
               "`scratch DIR` names another disk, and `book N` stores only the opening"},
        "{} needs {} {} of disk for {} classes, but {} has room for {}", game.rules->name(),
        is_forecast ? "an estimated" : "about", in_words(need),
        rough_count(static_cast<double>(total_classes(sizes))), label_of(folder), in_words(room));
  };
  check(peak, use.scratch);
  if (use.output && !has_both) check(file, *use.output);
}

}  // namespace plybase
