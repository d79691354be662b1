#include "builder/mpi/mpi_cluster.h"

#include <sys/prctl.h>

#include <climits>

#include "base/errors.h"

namespace plybase {
namespace {

// A tag is a topic and the number of a question, within the 15 bits that every MPI allows.
constexpr unsigned question_numbers = (1 << 15) / topics;

// MPI's own waiting spins, which would take the core from the threads that are waited for.
class Patience {
 public:
  void pause() {
    if (++tries_ < 8) return std::this_thread::yield();
    std::this_thread::sleep_for(std::chrono::microseconds(tries_ < 400 ? 30 : 1000));
  }

 private:
  unsigned tries_ = 0;
};

int as_count(std::uint64_t bytes) {
  if (bytes > INT_MAX) throw LimitError("a layer's directory is past the 2 GB of one MPI message");
  return static_cast<int>(bytes);
}

}  // namespace

template <class Call>
void MpiCluster::call(Call action) {
  const std::scoped_lock held(lock_);
  const int result = action();
  if (result == MPI_SUCCESS) return;
  std::array<char, MPI_MAX_ERROR_STRING> text{};
  int length = 0;
  MPI_Error_string(result, text.data(), &length);
  throw SystemError(
      "contact with another rank was lost ({}); the same command goes on from its checkpoints",
      text.data());
}

MpiCluster::MpiCluster(Fail fail, std::function<void()> meanwhile)
    : fail_(std::move(fail)), meanwhile_(std::move(meanwhile)) {
  // Threads inherit this. Without it, each short pause is 50 microseconds longer.
  prctl(PR_SET_TIMERSLACK, 1000);
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
  if (provided < MPI_THREAD_SERIALIZED)
    throw SystemError("this MPI library does not support threads");
  MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &size_);
  MPI_Comm machine = MPI_COMM_NULL;
  call([&] {
    return MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  });
  MPI_Comm_rank(machine, &local_rank_);
  MPI_Comm_size(machine, &local_size_);
  MPI_Comm_free(&machine);
  call([&] { return MPI_Comm_dup(MPI_COMM_WORLD, &questions_); });
  call([&] { return MPI_Comm_dup(MPI_COMM_WORLD, &answers_); });
  server_ = std::jthread([this](const std::stop_token& stop) { serve(stop); });
}

void MpiCluster::close() {
  wait_for_all();
  server_ = {};
  MPI_Finalize();
}

void MpiCluster::finish(MPI_Request& request) {
  Patience patience;
  for (int is_done = 0;; patience.pause()) {
    call([&] { return MPI_Test(&request, &is_done, MPI_STATUS_IGNORE); });
    if (is_done != 0) return;
  }
}

void MpiCluster::send(std::string_view bytes, int whom, int tag, MPI_Comm channel) {
  MPI_Request request = MPI_REQUEST_NULL;
  call([&] {
    return MPI_Isend(bytes.data(), as_count(bytes.size()), MPI_BYTE, whom, tag, channel, &request);
  });
  finish(request);
}

std::optional<std::string> MpiCluster::try_receive(int from, int tag, MPI_Comm channel,
                                                   MPI_Status& status) {
  int is_there = 0;
  int size = 0;
  MPI_Message message = MPI_MESSAGE_NULL;
  call([&] { return MPI_Improbe(from, tag, channel, &is_there, &message, &status); });
  if (is_there == 0) return std::nullopt;
  call([&] { return MPI_Get_count(&status, MPI_BYTE, &size); });
  std::string bytes(size, '\0');
  MPI_Request request = MPI_REQUEST_NULL;
  call([&] { return MPI_Imrecv(bytes.data(), size, MPI_BYTE, &message, &request); });
  finish(request);
  return bytes;
}

std::string MpiCluster::ask(int whom, Topic topic, std::string_view question) {
  if (whom == rank_) return Cluster::ask(whom, topic, question);
  const int tag =
      static_cast<int>(questions_asked_++ % question_numbers) * topics + static_cast<int>(topic);
  send(question, whom, tag, questions_);
  MPI_Status status{};
  for (Patience patience;; patience.pause()) {
    if (std::optional<std::string> bytes = try_receive(whom, tag, answers_, status))
      return std::move(*bytes);
  }
}

void MpiCluster::notify(int whom, Topic topic, std::string_view text) {
  MPI_Request request = MPI_REQUEST_NULL;
  call([&] {
    return MPI_Isend(text.data(), as_count(text.size()), MPI_BYTE, whom, static_cast<int>(topic),
                     questions_, &request);
  });
  call([&] { return MPI_Request_free(&request); });
}

std::vector<std::string> MpiCluster::gather(std::string mine) {
  const int own_size = as_count(mine.size());
  std::vector<int> sizes(size_);
  MPI_Request request = MPI_REQUEST_NULL;
  call([&] {
    return MPI_Iallgather(&own_size, 1, MPI_INT, sizes.data(), 1, MPI_INT, MPI_COMM_WORLD,
                          &request);
  });
  finish(request);
  std::vector<int> starts = {0};
  for (const int size : sizes) starts.push_back(as_count(std::int64_t{starts.back()} + size));
  std::string all(starts.back(), '\0');
  if (!all.empty()) {
    call([&] {
      return MPI_Iallgatherv(mine.data(), own_size, MPI_BYTE, all.data(), sizes.data(),
                             starts.data(), MPI_BYTE, MPI_COMM_WORLD, &request);
    });
    finish(request);
  }
  std::vector<std::string> shares(size_);
  for (int rank = 0; rank < size_; ++rank) shares[rank] = all.substr(starts[rank], sizes[rank]);
  return shares;
}

// A question that no one answers comes only while this rank is failing, and so the job.
void MpiCluster::serve(const std::stop_token& stop) {
  try {
    for (Patience patience; !stop.stop_requested(); meanwhile_()) {
      MPI_Status status{};
      const std::optional<std::string> question =
          try_receive(MPI_ANY_SOURCE, MPI_ANY_TAG, questions_, status);
      if (!question) {
        patience.pause();
        continue;
      }
      const std::optional<std::string> reply =
          answer(static_cast<Topic>(status.MPI_TAG % topics), *question);
      if (reply) send(*reply, status.MPI_SOURCE, status.MPI_TAG, answers_);
      patience = {};
    }
  } catch (...) {
    fail_(std::current_exception());
  }
}

}  // namespace plybase
