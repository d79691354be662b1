#include "builder/mpi/mpi_cluster.h"

#include <sys/prctl.h>

#include <climits>
#include <cstring>

#include "base/errors.h"

namespace plybase {
namespace {

// A tag is a topic. Tags are too few to tell questions apart, so each message ends with the number
// of its question, which is never used twice.
constexpr int failure_tag = static_cast<int>(Topic::failure);
// Beyond this a rank takes no more questions, however many ranks ask ahead.
constexpr std::uint64_t most_bytes_leaving = 8 << 20;

// MPI's own waiting spins, which would take the core from the threads that are waited for.
class Backoff {
 public:
  explicit Backoff(std::chrono::microseconds longest) : longest_(longest) {}

  void pause() {
    std::this_thread::sleep_for(next_);
    next_ = std::min(next_ + next_ / 2, longest_);
  }

 private:
  std::chrono::microseconds longest_;
  std::chrono::microseconds next_{20};
};

constexpr std::chrono::microseconds pause_of_waiter{100};
// Each time that the server wakes, it interrupts a thread at work.
constexpr std::chrono::microseconds pause_of_server{500};

int as_count(std::uint64_t bytes) {
  if (bytes > INT_MAX) throw LimitError("a layer's directory is past the 2 GB of one MPI message");
  return static_cast<int>(bytes);
}

std::string numbered(std::string message, std::uint64_t number) {
  message.append(reinterpret_cast<const char*>(&number), sizeof number);
  return message;
}

std::uint64_t take_number(std::string& message) {
  std::uint64_t number = 0;
  ensure(message.size() >= sizeof number, "a message between ranks has no number");
  std::memcpy(&number, &message[message.size() - sizeof number], sizeof number);
  message.resize(message.size() - sizeof number);
  return number;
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
  for (Transfer& transfer : transfers_) finish(transfer.request);
  MPI_Finalize();
}

void MpiCluster::finish(MPI_Request& request) {
  Backoff backoff(pause_of_waiter);
  for (int is_done = 0;; backoff.pause()) {
    call([&] { return MPI_Test(&request, &is_done, MPI_STATUS_IGNORE); });
    if (is_done != 0) return;
  }
}

void MpiCluster::send(Transfer::Kind kind, int whom, int tag, std::string bytes) {
  const std::scoped_lock held(transfers_lock_);
  Transfer& transfer = transfers_.emplace_back(Transfer{kind, tag, std::move(bytes)});
  call([&] {
    return MPI_Isend(transfer.bytes.data(), as_count(transfer.bytes.size()), MPI_BYTE, whom, tag,
                     kind == Transfer::question ? questions_ : answers_, &transfer.request);
  });
}

bool MpiCluster::begin_receiving(int tag, MPI_Comm channel, Transfer& into, MPI_Status& status) {
  int is_there = 0;
  int size = 0;
  MPI_Message message = MPI_MESSAGE_NULL;
  call([&] { return MPI_Improbe(MPI_ANY_SOURCE, tag, channel, &is_there, &message, &status); });
  if (is_there == 0) return false;
  call([&] { return MPI_Get_count(&status, MPI_BYTE, &size); });
  into.tag = status.MPI_TAG;
  into.bytes.resize(size);
  call([&] { return MPI_Imrecv(into.bytes.data(), size, MPI_BYTE, &message, &into.request); });
  return true;
}

std::uint64_t MpiCluster::advance() {
  const std::scoped_lock held(transfers_lock_);
  MPI_Status status{};
  for (std::list<Transfer> fresh = {{Transfer::arrival}};
       begin_receiving(MPI_ANY_TAG, answers_, fresh.front(), status); fresh = {{Transfer::arrival}})
    transfers_.splice(transfers_.end(), fresh);

  std::uint64_t leaving = 0;
  std::erase_if(transfers_, [&](Transfer& transfer) {
    int is_done = 0;
    call([&] { return MPI_Test(&transfer.request, &is_done, MPI_STATUS_IGNORE); });
    if (is_done == 0 && transfer.kind == Transfer::answer) leaving += transfer.bytes.size();
    if (is_done != 0 && transfer.kind == Transfer::arrival) {
      const std::uint64_t number = take_number(transfer.bytes);
      ensure(answers_in_.emplace(number, std::move(transfer.bytes)).second,
             "a question was answered twice");
    }
    return is_done != 0;
  });
  return leaving;
}

Cluster::Reply MpiCluster::ask_ahead(int whom, Topic topic, std::string&& question) {
  if (whom == rank_) return Cluster::ask_ahead(whom, topic, std::move(question));
  const std::uint64_t number = questions_asked_++;
  send(Transfer::question, whom, static_cast<int>(topic), numbered(std::move(question), number));
  return [this, number] { return wait_for_answer(number); };
}

std::string MpiCluster::wait_for_answer(std::uint64_t number) {
  for (Backoff backoff(pause_of_waiter);; backoff.pause()) {
    advance();
    const std::scoped_lock held(transfers_lock_);
    if (auto found = answers_in_.extract(number)) return std::move(found.mapped());
  }
}

void MpiCluster::tell_of_failure(int whom, std::string text) {
  send(Transfer::question, whom, failure_tag, numbered(std::move(text), questions_asked_++));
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
    for (Backoff backoff(pause_of_server); !stop.stop_requested(); meanwhile_()) {
      const int wanted = advance() < most_bytes_leaving ? MPI_ANY_TAG : failure_tag;
      MPI_Status status{};
      Transfer question{Transfer::question};
      if (!begin_receiving(wanted, questions_, question, status)) {
        backoff.pause();
        continue;
      }
      finish(question.request);
      const std::uint64_t number = take_number(question.bytes);
      if (auto reply = answer(static_cast<Topic>(question.tag), question.bytes))
        send(Transfer::answer, status.MPI_SOURCE, question.tag,
             numbered(std::move(*reply), number));
      backoff = Backoff(pause_of_server);
    }
  } catch (...) {
    fail_(std::current_exception());
  }
}

}  // namespace plybase
