#include "commands/files/batch.h"

#include <chrono>
#include <utility>

#include "base/text.h"
#include "base/units.h"
#include "lookup/answer.h"

namespace plybase {

Batch::Batch(Request& request)
    : input_(request, request.options().text("file").value_or("-"), keeping_notes()) {}

Batch::Batch(Request& request, std::string content, std::size_t most_waiting)
    : input_(request, std::move(content), "the request", keeping_notes()),
      most_waiting_(most_waiting) {}

Notes Batch::keeping_notes() {
  return [this](const std::string& fact, const Remedy& remedy) {
    constexpr std::size_t most_notes = 101;
    if (notes_.size() < most_notes) notes_.emplace_back(fact, remedy);
  };
}

// Returns whether the entry may wait for a sweep.
bool Batch::read_entry(Request& request) {
  std::optional<Record> record;
  try {
    // Past a request's time, each entry still gets its error.
    std::optional<RequestClock> untimed;
    if (request.caller().since) untimed.emplace(std::nullopt);
    record = input_.records().next();
  } catch (const Error&) {
    failure_ = std::current_exception();
  }
  has_ended_ = !record;
  if (!record) return false;
  Entry& entry = entries_.emplace_back(Entry{record->line});
  bool may_wait = entries_.size() > 1;
  try {
    check_clock();
    entry.position =
        request.locate(*record, request.options().text("game").value_or(""), keeping_notes());
    may_wait = request.options().command() == "batch" &&
               may_sweep(request.oracle(entry.position.game), request.scope());
  } catch (const Error&) {
    entry.failure = std::current_exception();
  }
  entry.notes = std::exchange(notes_, {});
  return may_wait;
}

void Batch::sweep(Request& request) {
  std::map<SharedGame, std::vector<Entry*>> by_game;
  for (Entry& entry : entries_) {
    if (!entry.failure) by_game[entry.position.game].push_back(&entry);
  }
  for (const auto& [game, entries] : by_game) {
    std::vector<State> states;
    for (const Entry* entry : entries) states.push_back(entry->position.state);
    try {
      if (!may_sweep(request.oracle(game), request.scope())) continue;
      auto answers = answer_stored(request.oracle(game), states, request.scope());
      for (std::size_t i = 0; i < entries.size(); ++i) entries[i]->stored = std::move(answers[i]);
    } catch (const Error&) {
      // One by one, the fault shows at its own line.
    }
  }
}

const Batch::Entry* Batch::next(Request& request) {
  constexpr std::size_t bytes_per_entry = 3500;
  if (entries_.empty() && !has_ended_) input_.go_on_in(request);
  if (entries_.empty() && !has_ended_ && read_entry(request)) {
    while (entries_.size() < most_waiting_ && !input_.may_wait() &&
           claim_.try_resize((entries_.size() + 1) * bytes_per_entry) && read_entry(request)) {
    }
    sweep(request);
  }
  if (!entries_.empty()) return &entries_.front();
  for (const auto& [fact, remedy] : std::exchange(notes_, {})) request.note(fact, remedy);
  if (failure_) std::rethrow_exception(failure_);
  return nullptr;
}

Json Batch::look_up(Request& request, const Entry& entry) {
  const Game& rules = *entry.position.game;
  if (entry.stored) return answer_json(rules, *entry.stored, request.dialect());
  return answer_json(rules, show(request, entry.position), request.dialect());
}

Json Batch::answer(Request& request, const Answerer& answerer) {
  Entry& entry = entries_.front();
  for (const auto& [fact, remedy] : std::exchange(entry.notes, {})) request.note(fact, remedy);
  try {
    if (entry.failure) std::rethrow_exception(entry.failure);
    entry.position = request.adopt(std::move(entry.position));
    return finish_entry(request.with_notes(answerer(request, entry)));
  } catch (const InputError& error) {
    return refuse(request, error);
  }
}

Json Batch::refuse(Request& request, const Error& error) {
  const std::string message = request.message_of(error);
  was_cut_short_ = dynamic_cast<const WrongDialect*>(&error) != nullptr;
  if (bad_entries_++ == 0 || was_cut_short_)
    first_error_ = fmt::format("{} line {}: {}", input_.label(), entries_.front().line, message);
  if (was_cut_short_) {
    entries_.resize(1);
    has_ended_ = true;
    failure_ = nullptr;
  }
  request.caller().waiting_notes.clear();
  return finish_entry(Json::object().set("error", message));
}

Json Batch::finish_entry(Json answer) {
  answer.set("input_line", std::uint64_t{entries_.front().line});
  entries_.pop_front();
  if (entries_.empty()) claim_.resize(0);
  return answer;
}

void Batch::require_no_bad_entry() const {
  if (was_cut_short_)
    throw InputError("{}; the run stops, since other lines may be misread without it",
                     first_error_);
  if (bad_entries_ == 1) throw InputError("{}", first_error_);
  if (bad_entries_ > 1)
    throw InputError("{} (and {})", first_error_, counted(bad_entries_ - 1, "more bad line"));
}

void run_batch(Request& request, Batch& batch, const Batch::Answerer& answerer,
               const std::function<void(Json)>& take, const std::function<void()>& before_waiting) {
  // Other programs may write to the file whenever we wait, and now and then in a long run.
  constexpr double seconds_per_part = 0.05;
  for (;;) {
    Request part = request.part();
    const auto start = std::chrono::steady_clock::now();
    do {
      if (batch.next(part) == nullptr) return;
      take(batch.answer(part, answerer));
    } while (batch.is_ready() && seconds_since(start) < seconds_per_part);
    part.reader().release();
    before_waiting();
  }
}

}  // namespace plybase
