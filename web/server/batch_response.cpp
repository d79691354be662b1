#include "web/server/lookup_service.h"

#include "base/text.h"
#include "commands/files/batch.h"

namespace plybase {
namespace {

constexpr int most_positions_in_batch = 10'000;
constexpr std::size_t bytes_per_piece = 64 << 10;

class BatchAnswers {
 public:
  BatchAnswers(std::shared_ptr<Visit> visit, const std::string& body, bool is_list)
      : visit_(std::move(visit)),
        batch_(visit_->quick(), body,
               visit_->may_hold_many_answers() ? most_positions_in_batch : 256),
        is_list_(is_list) {}

  bool has_ended() const { return has_ended_; }

  std::string next_piece() {
    const std::shared_ptr<void> rests(nullptr, [this](void*) { visit_->rest(); });
    std::string piece = is_list_ && !has_sent_ ? "[" : "";
    while (!has_ended_ && piece.size() < bytes_per_piece) {
      const Batch::Entry* entry = batch_.next(visit_->quick());
      has_ended_ = entry == nullptr;
      if (is_list_) piece += has_ended_ ? "]\n" : has_answers_ ? "," : "";
      if (has_ended_) break;
      piece += answer_or_error(*entry).line();
      has_answers_ = true;
    }
    has_sent_ = true;
    return piece;
  }

 private:
  Json answer_or_error(const Batch::Entry& entry) try {
    if (!entry.failure) {
      return visit_->in_time(entry.position,
                             [this](Request& request) { return batch_.answer(request); });
    }
    Json refusal = batch_.answer(visit_->quick());
    if (batch_.was_cut_short() && !has_sent_)
      throw WrongDialect(InputError("{}", refusal.text_at("error")));
    return refusal;
  } catch (const WrongDialect&) {
    throw;
  } catch (const InputError& error) {
    return batch_.refuse(visit_->quick(), error);
  } catch (const Error& error) {
    // Once there are answers, a fault that may pass is only its own entry's.
    if (!has_sent_ && !(may_pass(error) && has_answers_)) throw;
    return batch_.refuse(visit_->quick(), error);
  }

  std::shared_ptr<Visit> visit_;
  Batch batch_;
  bool is_list_;
  bool has_answers_ = false;
  bool has_sent_ = false;
  bool has_ended_ = false;
};

}  // namespace

HttpResponse batch_response(const std::shared_ptr<Visit>& visit, const std::string& body) {
  // A first reading finds what is wrong with the body as a whole. Its records would take far more
  // memory than their text, so they are not kept.
  Input whole(visit->quick(), body, "the request", [](const std::string&, const Remedy&) {});
  for (int count = 0; whole.records().next();) {
    if (++count > most_positions_in_batch)
      return HttpResponse::error(
          413, fmt::format("a batch has up to {} positions", with_commas(most_positions_in_batch)));
  }
  const bool is_list = whole.records().has_seen_json_list();
  const auto answers = std::make_shared<BatchAnswers>(visit, body, is_list);
  HttpResponse response{200, is_list ? "application/json" : "application/x-ndjson",
                        answers->next_piece()};
  if (!answers->has_ended()) response.more = [answers] { return answers->next_piece(); };
  return response;
}

}  // namespace plybase
