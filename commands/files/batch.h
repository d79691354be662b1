// The entries of a file, each with an answer or an error, in their order.
#pragma once

#include <deque>

#include "commands/commands.h"
#include "commands/files/input.h"

namespace plybase {

// A bad entry gets its error for an answer, and the run goes on, unless the entry casts doubt on
// the others. Each step takes a request, so a long run need hold no file between its steps.
class Batch {
 public:
  struct Entry {
    std::size_t line = 0;
    std::vector<std::pair<std::string, Remedy>> notes;
    // One of the two.
    std::exception_ptr failure;
    Located position;
    // From a sweep through a packed game.
    std::optional<Answer> stored;
  };
  using Answerer = std::function<Json(Request&, const Entry&)>;

  // From the option `file`, or else standard input.
  explicit Batch(Request& request);
  // From a request's body. A sweep is of up to `most_waiting` entries.
  Batch(Request& request, std::string content, std::size_t most_waiting);

  const std::string& label() const { return input_.label(); }
  // Whether next() can return without waiting for the input's writer.
  bool is_ready() { return !entries_.empty() || has_ended_ || !input_.may_wait(); }
  // Null at the end. Where a sweep pays, it reads and answers the entries after this one too.
  const Entry* next(Request& request);
  // The answer to that entry, or its InputError. After any other exception the entry stays.
  Json answer(Request& request, const Answerer& answerer = look_up);
  // Gives that entry up, with this error for its answer.
  Json refuse(Request& request, const Error& error);

  bool was_cut_short() const { return was_cut_short_; }
  // Throws InputError if there was a bad entry.
  void require_no_bad_entry() const;

  static Json look_up(Request& request, const Entry& entry);

 private:
  Notes keeping_notes();
  bool read_entry(Request& request);
  void sweep(Request& request);
  Json finish_entry(Json answer);

  // Since the last entry.
  std::vector<std::pair<std::string, Remedy>> notes_;
  Input input_;
  std::deque<Entry> entries_;
  std::size_t most_waiting_ = 1 << 16;
  // Of the input as a whole. It waits until the entries before it have been answered.
  std::exception_ptr failure_;
  bool has_ended_ = false;
  bool was_cut_short_ = false;
  std::uint64_t bad_entries_ = 0;
  std::string first_error_;
  MemoryClaim claim_{MemoryUse::table};
};

// A whole run. `take` gets each answer, and `before_waiting` is called before the input is awaited.
void run_batch(
    Request& request, Batch& batch, const Batch::Answerer& answerer,
    const std::function<void(Json)>& take, const std::function<void()>& before_waiting = [] {});

}  // namespace plybase
