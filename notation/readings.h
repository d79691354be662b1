// Giving a record its meaning. Where text has several readings each is tried. One that fits is the
// answer, and several that give different positions are a refusal that names them.
#pragma once

#include "notation/locate.h"

namespace plybase {

// Nothing if the reading does not fit. One that is itself ambiguous ends all trying.
template <class Read>
auto attempt(Read read) -> std::optional<decltype(read())> try {
  return read();
} catch (const AmbiguousInput&) {
  throw;
} catch (const InputError&) {
  return std::nullopt;
}

// Nothing if none fits. `ambiguity` makes the error from two results that differ.
template <class Readings, class Read, class Ambiguity>
std::optional<Located> only_fit(const Readings& readings, Read read, Ambiguity ambiguity) {
  std::optional<Located> found;
  for (const auto& reading : readings) {
    std::optional<Located> fit = attempt([&] { return read(reading); });
    if (fit && found &&
        (fit->state != found->state || fit->game->identity() != found->game->identity()))
      throw ambiguity(*found, *fit);
    if (!found) found = std::move(fit);
  }
  return found;
}

// The board, the side and the moves of a record that has been unwrapped. Throws InputError.
Located read_parts(const Record& record, const ReadOptions& options, const CandidateGames& games);

}  // namespace plybase
