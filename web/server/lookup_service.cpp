#include "web/server/lookup_service.h"

#include "base/threads.h"
#include "base/units.h"

namespace plybase {
namespace {

constexpr double quick_seconds = 0.005;
constexpr SolverResources quick_resources{1, 4 << 20};
constexpr int most_waiting = 16;

struct NeedsSolver : std::exception {};

}  // namespace

LookupService::LookupService(const ServiceSetting& setting)
    : effort_(setting.effort),
      most_solving_or_waiting_(setting.solvers + most_waiting),
      quick_(std::min(available_cores(), 14) + 2, setting.open_reader),
      solvers_(setting.solvers, setting.open_reader) {
  effort_.resources.memory = solver_memory(effort_.resources) / setting.solvers;
}

void LookupService::run(const Client& client, const std::function<void(Reader&)>& work) {
  const auto check_client = [&] {
    if (client.has_left()) throw ClientLeft();
    if (seconds_since(client.start) > client.seconds)
      throw OutOfTime("this position was not solved within the request's {:g} s", client.seconds);
  };
  try {
    const ReaderPool::Lease reader = quick_.take(check_client);
    reader->set_effort({client.values, most_seconds(), quick_resources, [](double seconds) {
                          if (seconds > quick_seconds) throw NeedsSolver();
                        }});
    return work(*reader);
  } catch (const NeedsSolver&) {
    check_client();
  }

  const std::shared_ptr<void> leaves(nullptr, [this](void*) { --solving_or_waiting_; });
  if (++solving_or_waiting_ > most_solving_or_waiting_)
    throw ServerBusy("all solvers are busy; try again later");
  const ReaderPool::Lease reader = solvers_.take(check_client);
  reader->set_effort({client.values, client.seconds, effort_.resources,
                      [&, checked_at = 0.0](double seconds) mutable {
                        if (std::abs(seconds - checked_at) < 0.02) return;
                        checked_at = seconds;
                        check_client();
                      }});
  work(*reader);
}

}  // namespace plybase
