#include "web/server/lookup_service.h"

#include "base/threads.h"
#include "base/units.h"
#include "lookup/answer_json.h"
#include "web/server/client.h"

namespace plybase {
namespace {

constexpr double quick_seconds = 0.005;
constexpr SolverResources quick_resources{1, 2 << 20};
constexpr int most_waiting = 16;
constexpr int most_lines_at_once = 16;

struct NeedsSolver : std::exception {};

std::function<void()> stop_after_a_moment() {
  return [since = std::optional<std::chrono::steady_clock::time_point>()]() mutable {
    if (!since) since = std::chrono::steady_clock::now();
    if (seconds_since(*since) > quick_seconds) throw NeedsSolver();
  };
}

std::function<std::unique_ptr<Reader>()> opener(const ServiceSetting& setting) {
  return [setting] {
    auto reader = std::make_unique<Reader>(setting.file, setting.shipped);
    reader->refuse_rules_paths();
    return reader;
  };
}

}  // namespace

LookupService::LookupService(const ServiceSetting& setting)
    : file_(setting.file),
      resources_(setting.resources),
      quick_(std::min(available_cores(), 14) + 2, INT32_MAX, opener(setting)),
      solvers_(setting.solvers, most_waiting, opener(setting)),
      line_solvers_(most_lines_at_once, 0, opener(setting)) {}

// Only the readers that have a deleted file open could go on with it.
ReaderPool::Lease LookupService::quick_reader() {
  if (!is_there(file_->path())) throw SystemError("{} is gone", label_of(file_->path()));
  return quick_.take();
}

Json LookupService::answer_to(const std::function<Located(Reader&, const Notes&)>& locate_with,
                              const LookupOptions& options) {
  std::vector<std::string> notes;
  const Notes note = keeping_in(notes);
  const auto [game, found] = look_up([&](Reader& reader) { return locate_with(reader, note); },
                                     options.values, options.scope);
  Json json = answer_json(*game, found, options.dialect);
  if (!notes.empty()) json.set("notes", notes);
  return json;
}

LookupService::Found LookupService::look_up(const std::function<Located(Reader&)>& locate_with,
                                            std::optional<Detail> values, AnswerScope scope) {
  Located located;
  Answer found;
  try {
    const ReaderPool::Lease reader = quick_reader();
    reader->set_effort({values, quick_resources});
    located = locate_with(*reader);
    Oracle& oracle = reader->any_oracle(located.game);
    const RequestClock::Watch watch(stop_after_a_moment());
    found = rate(oracle, located.state, scope);
    complete(oracle, found);
    return {located.game, found};
  } catch (const NeedsSolver&) {
    check_clock();
  }
  // If only the line was missing, complete() has marked a stored position.
  const ReaderPool::Lease reader = (found.is_stored ? line_solvers_ : solvers_).take();
  reader->set_effort({values, resources_});
  return {located.game, answer(reader->any_oracle(located.game), located.state, scope)};
}

}  // namespace plybase
