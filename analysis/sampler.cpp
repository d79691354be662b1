#include "analysis/sampler.h"

#include <algorithm>
#include <array>

#include "analysis/games.h"
#include "base/text.h"
#include "games/graph_rules.h"
#include "games/position_graph.h"

namespace plybase {
namespace {

constexpr std::array<std::string_view, 3> sampling_names = {"position", "stage", "play"};

// Nothing if the game ends before it has a move to choose at that stage.
std::optional<State> play_randomly_to(const Game& rules, int stage, std::mt19937_64& random,
                                      std::vector<Move>& history, Pacer& pacer) {
  history.clear();
  Repetitions repetitions(rules);
  for (State state = rules.start_state();;) {
    const MoveList moves = rules.moves(state);
    repetitions.add(state);
    pacer.add(rules.work_per_move());
    if (moves.empty() || repetitions.end_the_game()) return std::nullopt;
    // Where pieces move, a game stays long in its last stage.
    constexpr int usual_stay = 8;
    const bool goes_on = rules.has_cycles() && rules.has_rules() && stage == rules.last_stage() &&
                         random() % usual_stay != 0;
    if (rules.stage(state) == stage && moves[0] != pass_move && !goes_on) return state;
    state =
        rules.play(state, history.emplace_back(moves[static_cast<int>(random() % moves.size())]));
  }
}

const GameInfo* table_of(Oracle& oracle) {
  return oracle.of_cells() != nullptr && oracle.has_table() ? oracle.of_cells()->stored_game()
                                                            : nullptr;
}

SampleBy usual_sampling(Oracle& oracle, Range pieces) {
  // Whether a file has it changes nothing, since its positions must be listed.
  if (const GraphRules* rules = oracle.rules().graph_rules())
    return rules->is_small() ? SampleBy::position : SampleBy::stage;
  const GameInfo* table = table_of(oracle);
  const bool needs_more =
      table != nullptr && (pieces.least > 0 || pieces.most < max_cells) &&
      table->is_past_horizon(std::min(pieces.most, oracle.rules().last_stage()));
  return oracle.has_table() && !needs_more ? SampleBy::position : SampleBy::stage;
}

}  // namespace

Range Range::parse(std::string_view text, int limit) {
  const std::vector<std::string> ends = split(replace_all(fold(text), "..", "-"), '-');
  const auto least = parse_integer(trim(ends.front()));
  const auto most = parse_integer(trim(ends.back()));
  if (ends.size() <= 2 && least && most && *least <= *most && *most <= limit)
    return {*least, *most};
  throw InputError("{} is not a number or a rising range from 0 to {}, such as 7 or 10-14",
                   quote(text), with_commas(limit));
}

std::string_view sampling_name(SampleBy by) {
  return sampling_names[static_cast<std::size_t>(by)];
}

Sampler::Sampler(Oracle& oracle, std::optional<SampleBy> by, std::mt19937_64& random, Agent* agent,
                 Agent* opponent, Range pieces)
    : oracle_(oracle),
      rules_(oracle.rules()),
      table_(table_of(oracle)),
      by_(by.value_or(usual_sampling(oracle, pieces))),
      random_(random),
      agent_(agent),
      opponent_(opponent),
      pieces_(pieces) {
  if (!has_choice(rules_.start_state()))
    throw InputError("{} has no moves to sample", rules_.name());
  if (by_ == SampleBy::position && rules_.graph_rules() != nullptr && oracle.has_all_positions()) {
    // A stored game may have far too many, and its stages need not rise.
    const MemoryBound bound(memory_bound());
    list_positions(INT32_MAX);
  } else if (by_ == SampleBy::position && !oracle.has_table() && oracle.has_all_positions()) {
    list_positions(pieces_.most);
  } else if (by_ == SampleBy::position && !oracle.has_table()) {
    throw InputError(
        "{} is not stored whole, so its positions cannot be drawn uniformly; sample it by stage or "
        "by play",
        rules_.name());
  }
  // Among cycles, even the last stage may have moves.
  const int end = rules_.last_stage() + (rules_.cell_rules() != nullptr ? 0 : 1);
  for (int stage = rules_.stage(rules_.start_state()); stage < end; ++stage) {
    if (pieces.contains(stage)) stages_.push_back(stage);
  }
  if (stages_.empty() || (by_ == SampleBy::position && table_ != nullptr &&
                          table_->first_class_id(pieces.least) == table_->classes()))
    refuse_pieces();
  if (by_ != SampleBy::position || table_ == nullptr ||
      !Reachability::is_needed_for(*table_->rules))
    return;
  // Walking so small a game from its start is quicker than taking moves back even once.
  constexpr std::uint64_t most_orientations_listed = 200'000;
  if (table_->orientations() > most_orientations_listed) {
    reachability_.emplace(*oracle.of_cells());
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
    if (pieces_.contains(rules_.stage(graph.state(index)))) listed_.push_back(graph.state(index));
  }
  listed_claim_.resize(listed_.capacity() * sizeof(State));
  if (std::ranges::none_of(listed_, [&](const State& state) { return has_choice(state); }))
    refuse_pieces();
}

void Sampler::refuse_pieces() const {
  throw LimitError(
      "sampling {} by {} gives no position {}", rules_.name(), sampling_name(by_),
      fmt::format(
          fmt::runtime(rules_.cell_rules() != nullptr ? "with {} pieces and a move"
                                                      : "of stage {} with a move"),
          pieces_.least == pieces_.most
              ? std::to_string(pieces_.least)
              : fmt::format("{} to {}", pieces_.least,
                            std::min(pieces_.most, std::max(max_cells, rules_.last_stage())))));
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
    if (has_choice(state)) return state;
  }
  const int most_attempts = table_ != nullptr ? 100'000 : 1000;
  for (int attempt = 0; attempt < most_attempts; ++attempt) {
    if (const auto state = table_ != nullptr ? try_stored_position() : try_stored_class())
      return *state;
  }
  if (table_ != nullptr) refuse_pieces();
  // Those stages have few of the positions.
  list_positions(pieces_.most);
  return any_position();
}

// For a game in which each class is one position.
std::optional<State> Sampler::try_stored_class() {
  const State state = oracle_.class_at(random_() % oracle_.stored_classes());
  return has_choice(state) && pieces_.contains(rules_.stage(state)) ? std::optional(state)
                                                                    : std::nullopt;
}

// Rejection sampling. A class is kept with a chance in proportion to its distinct orientations, so
// that each of them is tried equally often, and then only what can arise is taken.
std::optional<State> Sampler::try_stored_position() {
  const Rules& rules = *table_->rules;
  const auto& symmetries = rules.geometry().symmetries();
  const std::uint64_t first = table_->first_class_id(pieces_.least);
  const Position position =
      oracle_.class_at(first + random_() % (table_->first_class_id(pieces_.most + 1) - first))
          .position;
  const bool is_kept =
      static_cast<int>(random_() % symmetries.size()) < rules.geometry().orientations(position);
  if (!is_kept || rules.placements(position) == 0) return std::nullopt;
  State state = rules.in_turn(symmetries[random_() % symmetries.size()].apply(position));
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
