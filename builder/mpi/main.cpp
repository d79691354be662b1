// plybase-build-mpi. However the job ends, one rank says why, in one line: the writer, or rank 1 if
// the writer is gone. The launcher then ends the others.
#include <unistd.h>

#include <csignal>

#include "base/text.h"
#include "builder/mpi/mpi_cluster.h"
#include "builder/programs/command_line.h"
#include "terminal/console.h"

namespace plybase {
namespace {

using namespace std::chrono_literals;

constexpr const char* program = "plybase-build-mpi";
constexpr const char* stop_line =
    "a rank died or the job was stopped; the same command goes on from its checkpoints";

std::atomic<bool> is_told_to_stop = false;

class Job {
 public:
  int run(const std::vector<std::string>& words) {
    // A failure is its exit status, as one digit, and then its line.
    const Cluster::Answering failures(cluster_, Topic::failure, [this](std::string_view failure) {
      if (cluster_.is_writer()) end(std::string(failure.substr(1)), failure[0] - '0');
      writer_has_spoken_ = true;
      return std::string();
    });
    try {
      cluster_.wait_for_all();
      for (const int signal : {SIGINT, SIGTERM})
        std::signal(signal, [](int) { is_told_to_stop = true; });
      run_builder(program, words, cluster_);
      cluster_.close();
    } catch (...) {
      fail(std::current_exception());
    }
    return 0;
  }

 private:
  [[noreturn]] void fail(const std::exception_ptr& error) {
    const Failure failure = describe_failure(error);
    if (cluster_.is_writer()) end(failure.cause, failure.status);
    // What fails on all ranks is the writer's to say.
    std::this_thread::sleep_for(500ms);
    const std::string line = fmt::format("rank {}: {}", cluster_.rank(), failure.cause);
    const std::string message = std::to_string(failure.status) + line;
    try_to_notify(0, message);
    for (int waited = 0; waited < 100 && !is_told_to_stop; ++waited)
      std::this_thread::sleep_for(100ms);
    end(is_told_to_stop || writer_has_spoken_ ? "" : line, failure.status);
  }

  // On the thread that answers questions, which must go on hearing from the writer meanwhile.
  void heed_stop() {
    if (!is_told_to_stop) return;
    if (cluster_.is_writer()) end(stop_line, 1);
    if (!told_at_) told_at_ = std::chrono::steady_clock::now();
    // As soon as any rank has ended, the launcher may kill the rest. So the silent ones go last.
    const bool speaks = cluster_.rank() == 1 && !writer_has_spoken_;
    if (std::chrono::steady_clock::now() - *told_at_ > (speaks ? 300ms : 700ms))
      end(speaks ? stop_line : "", 1);
  }

  [[noreturn]] void end(const std::string& line, int status) {
    // The first thread to come here has the last word.
    ending_.lock();
    if (!line.empty()) tell(fmt::format("{}: {}", program, printable(line)));
    if (cluster_.is_writer() && cluster_.size() > 1) {
      try_to_notify(1, "spoken");
      std::this_thread::sleep_for(50ms);
    }
    _exit(status);
  }

  void try_to_notify(int whom, std::string text) {
    try {
      cluster_.tell_of_failure(whom, std::move(text));
    } catch (const SystemError&) {
      // That rank is gone.
    }
  }

  std::mutex ending_;
  std::atomic<bool> writer_has_spoken_ = false;
  std::optional<std::chrono::steady_clock::time_point> told_at_;
  MpiCluster cluster_{[this](const std::exception_ptr& error) { fail(error); },
                      [this] { heed_stop(); }};
};

}  // namespace
}  // namespace plybase

int main(int argc, char** argv) {
  using namespace plybase;
  return run_program(program, argc, argv, [](const std::vector<std::string>& words) {
    // Starting MPI takes a while, and may not work where a package is built.
    if (words.size() != 1 || (words[0] != "--help" && words[0] != "--version"))
      return Job().run(words);
    Cluster alone;
    run_builder(program, words, alone);
    return 0;
  });
}
