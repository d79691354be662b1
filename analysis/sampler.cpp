#include "analysis/sampler.h"

#include <algorithm>
#include <array>

#include "analysis/games.h"
#include "base/text.h"
#include "games/position_graph.h"

namespace plybase {
namespace {

constexpr std::array<std::string_view, 3> sampling_names = {"position", "stage", "play"};

// Nothing if the game ends before it has a placement with so many pieces.
std::optional<State> play_randomly_to(const Rules& rules, int pieces, std::mt19937_64& random,
                                      std::vector<Move>& history, Pacer& pacer) {
  history.clear();
  for (State state = rules.start_state();;) {
    const MoveList moves = rules.moves(state.position);
    pacer.add(rules.work_per_move());
    if (moves.empty()) return std::nullopt;
    if (state.position.pieces() == pieces && moves[0] != pass_move) return state;
    state =
        rules.play(state, history.emplace_back(moves[static_cast<int>(random() % moves.size())]));
  }
}

SampleBy usual_sampling(const Oracle& oracle, Range pieces) {
  const int most = std::min(pieces.most, oracle.rules().geometry().most_pieces());
  const bool needs_more = oracle.has_table() && (pieces.least > 0 || pieces.most < max_cells) &&
                          oracle.stored_game()->is_past_horizon(most);
  return oracle.has_table() && !needs_more ? SampleBy::position : SampleBy::stage;
}

}  // namespace

Range Range::parse(std::string_view text) {
  const std::vector<std::string> ends = split(replace_all(fold(text), "..", "-"), '-');
  const auto least = parse_integer(trim(ends.front()));
  const auto most = parse_integer(trim(ends.back()));
  if (ends.size() <= 2 && least && most && *least <= *most && *most <= max_cells)
    return {*least, *most};
  throw InputError("{} is not a number or a rising range from 0 to {}, such as 7 or 10-14",
                   quote(text), max_cells);
}

std::string_view sampling_name(SampleBy by) {
  return sampling_names[static_cast<std::size_t>(by)];
}

Sampler::Sampler(Oracle& oracle, std::optional<SampleBy> by, std::mt19937_64& random, Agent* agent,
                 Agent* opponent, Range pieces)
    : oracle_(oracle),
      rules_(oracle.rules()),
      table_(oracle.has_table() ? oracle.stored_game() : nullptr),
      by_(by.value_or(usual_sampling(oracle, pieces))),
      random_(random),
      agent_(agent),
      opponent_(opponent),
      pieces_(pieces) {
  if (rules_.placements(rules_.start()) == 0)
    throw InputError("{} has no moves to sample", rules_.name());
  if (by_ == SampleBy::position && table_ == nullptr && oracle.has_all_positions()) {
    list_positions(pieces_.most);
  } else if (by_ == SampleBy::position && table_ == nullptr) {
    throw InputError(
        "{} is not stored whole, so its positions cannot be drawn uniformly; sample it by stage or "
        "by play",
        rules_.name());
  }
  for (int stage = rules_.start().pieces(); stage < rules_.geometry().most_pieces(); ++stage) {
    if (pieces.contains(stage)) stages_.push_back(stage);
  }
  if (stages_.empty() || (by_ == SampleBy::position && table_ != nullptr &&
                          table_->first_class_id(pieces.least) == table_->classes()))
    refuse_pieces();
  if (by_ != SampleBy::position || table_ == nullptr || !Reachability::is_needed_for(rules_))
    return;
  // Walking so small a game from its start is quicker than taking moves back even once.
  constexpr std::uint64_t most_orientations_listed = 200'000;
  if (table_->orientations() > most_orientations_listed) {
    reachability_.emplace(oracle);
  } else {
    list_positions(std::min(pieces_.most, table_->layers.back().pieces));
  }
}

void Sampler::list_positions(int most_pieces) {
  constexpr std::uint64_t bytes_per_position = 100;
  const PositionGraph graph = PositionGraph::within_memory(
      rules_, most_pieces, bytes_per_position, listed_claim_,
      "drawing from all of " + rules_.name(), {"a sample by stage needs less"});
  for (std::uint32_t index = 0; index < graph.size(); ++index) {
    if (pieces_.contains(graph.state(index).position.pieces()))
      listed_.push_back(graph.state(index));
  }
  listed_claim_.resize(listed_.capacity() * sizeof(State));
  if (std::ranges::none_of(listed_, [&](const State& state) { return has_placement(state); }))
    refuse_pieces();
}

void Sampler::refuse_pieces() const {
  throw LimitError("sampling {} by {} gives no position with {} pieces and a move", rules_.name(),
                   sampling_name(by_),
                   pieces_.least == pieces_.most
                       ? std::to_string(pieces_.least)
                       : fmt::format("{} to {}", pieces_.least, pieces_.most));
}

std::vector<Sampled> Sampler::next(std::uint64_t most) {
  most = std::min<std::uint64_t>(most, agent_ == nullptr ? 4096 : agent_->batch_size() * max_cells);
  if (by_ == SampleBy::play) return own_games(most);
  std::vector<Sampled> drawn(
      std::min<std::uint64_t>(most, agent_ == nullptr ? max_cells : agent_->batch_size()));
  for (Sampled& one : drawn) one = {draw(), ++groups_};
  return drawn;
}

Turn Sampler::draw() try {
  const RequestClock::Running timed;
  return by_ == SampleBy::position ? Turn{any_position()} : position_of_any_stage();
} catch (const OutOfTime&) {
  throw OutOfTime(Remedy{"`time` allows more"}, "no position was drawn within {:g} s",
                  RequestClock::current().allowed_seconds());
}

void Sampler::add_history(Turn& turn) {
  if (turn.history) return;
  const RequestClock::Running timed;
  turn = reachability_ ? Turn{turn.state, reachability_->moves_to(turn.state)}
                       : with_route(oracle_, turn.state);
}

State Sampler::any_position() {
  while (!listed_.empty()) {
    const State& state = listed_[random_() % listed_.size()];
    if (has_placement(state)) return state;
  }
  constexpr int most_attempts = 100'000;
  for (int attempt = 0; attempt < most_attempts; ++attempt) {
    if (const std::optional<State> state = try_stored_position()) return *state;
  }
  refuse_pieces();
}

// Rejection sampling. A class is kept with a chance in proportion to its distinct orientations, so
// that each of them is tried equally often, and then only what can arise is taken.
std::optional<State> Sampler::try_stored_position() {
  const auto& symmetries = rules_.geometry().symmetries();
  const std::uint64_t first = table_->first_class_id(pieces_.least);
  const Position position =
      oracle_.class_at(first + random_() % (table_->first_class_id(pieces_.most + 1) - first));
  const bool is_kept =
      static_cast<int>(random_() % symmetries.size()) < rules_.geometry().orientations(position);
  if (!is_kept || rules_.placements(position) == 0) return std::nullopt;
  State state = rules_.in_turn(symmetries[random_() % symmetries.size()].apply(position));
  if (!reachability_) return state;
  state.to_move = random_() % 2 == 0 ? Side::first : Side::second;
  return reachability_->can_arise(state) ? std::optional(state) : std::nullopt;
}

Turn Sampler::position_of_any_stage() {
  constexpr int most_attempts = 20'000;
  std::vector<Move> history;
  while (!stages_.empty()) {
    const int pieces = stages_[random_() % stages_.size()];
    for (int game = 0; game < most_attempts; ++game) {
      if (const std::optional<State> state =
              play_randomly_to(rules_, pieces, random_, history, pacer_))
        return {*state, std::move(history)};
    }
    std::erase_if(stages_, [&](int stage) { return stage >= pieces; });
  }
  refuse_pieces();
}

// Few enough games that only the last is cut short, or early positions would be drawn too often.
std::vector<Sampled> Sampler::own_games(std::uint64_t most) {
  const std::vector<Side> agents_seats = seats_of(agent_);
  std::vector<Sampled> drawn;
  while (drawn.empty()) {
    std::vector<Side> seats(std::max<std::uint64_t>(most / max_cells, 1));
    for (std::size_t i = 0; i < seats.size(); ++i)
      seats[i] = agents_seats[(groups_ + i) % agents_seats.size()];
    for (PlayedGame& game : play_games(rules_, agent_, opponent_, seats, random_)) {
      ++groups_;
      for (auto& [made, decision] : game.turns) {
        const std::vector<Move> history(game.moves.begin(), game.moves.begin() + made);
        drawn.push_back(
            {Turn::after(rules_, rules_.start_state(), history), groups_, std::move(decision)});
      }
    }
  }
  if (drawn.size() > most) drawn.resize(most);
  return drawn;
}

}  // namespace plybase
