#include "web/server/batch_response.h"

#include "base/text.h"
#include "notation/stream/record_reader.h"
#include "web/server/client.h"

namespace plybase {
namespace {

constexpr int most_positions_in_batch = 10'000;
constexpr std::size_t bytes_per_piece = 64 << 10;

class BatchAnswers {
 public:
  BatchAnswers(LookupService& service, BatchRequest request)
      : service_(service), request_(std::move(request)), records_(read_again()) {}

  // A first reading, which finds what is wrong with the body as a whole.
  bool is_within_limit() {
    RecordReader records = read_again();
    for (int count = 0; records.next();) {
      if (++count > most_positions_in_batch) return false;
    }
    is_list_ = records.has_seen_json_list();
    notes_on_lines_.clear();
    return true;
  }

  bool is_list() const { return is_list_; }
  bool has_ended() const { return has_ended_; }

  std::string next_piece() {
    std::string piece = is_list_ && !has_sent_ ? "[" : "";
    while (!has_ended_ && piece.size() < bytes_per_piece) {
      const std::optional<Record> record = next_record();
      if (record) {
        if (is_list_ && has_answers_) piece += ',';
        piece += answer_or_error(*record).set("input_line", std::uint64_t{record->line}).line();
        has_answers_ = true;
      }
      has_ended_ = has_ended_ || !record;
      if (has_ended_ && is_list_) piece += "]\n";
    }
    has_sent_ = true;
    return piece;
  }

  std::string next_piece_in_time() {
    const RequestClock clock(request_.options.seconds);
    const RequestClock::Watch watch(stop_if_client_leaves(request_.has_client_left));
    const RequestClock::Running timed(request_.start);
    return next_piece();
  }

 private:
  RecordReader read_again() {
    RecordReader records(LineReader::of_text(request_.body, "the request"),
                         request_.options.dialect, request_.roles,
                         [this](const std::string& fact, const Remedy& /*remedy*/) {
                           if (notes_on_lines_.size() < most_notes) notes_on_lines_.push_back(fact);
                         });
    const ReaderPool::Lease reader = service_.quick_reader();
    if (request_.reading.game.empty()) {
      records.expect_boards_among([games = reader->candidates().stored()] { return games; });
    } else {
      records.expect_boards_of(reader->game_if_any(request_.reading.game));
    }
    return records;
  }

  // The first reading took its share of the time. Past that, each entry still gets its error.
  std::optional<Record> next_record() {
    const RequestClock untimed(std::nullopt);
    return records_.next();
  }

  Json answer_or_error(const Record& record) try {
    const std::vector<std::string> notes_above = std::exchange(notes_on_lines_, {});
    check_clock();
    return service_.answer_to(
        [&](Reader& reader, const Notes& note) {
          for (const std::string& fact : notes_above) note(fact, {});
          return locate(record, request_.reading, reader.candidates(), note);
        },
        request_.options);
  } catch (const WrongDialect& error) {
    if (!has_sent_) throw;
    has_ended_ = true;
    return Json::object().set("error", for_client(error));
  } catch (const InputError& error) {
    return Json::object().set("error", for_client(error));
  } catch (const Error& error) {
    // Once there are answers, a fault that may pass is only its own entry's.
    const bool may_pass = dynamic_cast<const ServerBusy*>(&error) != nullptr ||
                          dynamic_cast<const LockedFile*>(&error) != nullptr;
    if (!has_sent_ && !(may_pass && has_answers_)) throw;
    return Json::object().set("error", for_client(error));
  }

  static constexpr std::size_t most_notes = 100;

  LookupService& service_;
  BatchRequest request_;
  // Since the last record.
  std::vector<std::string> notes_on_lines_;
  RecordReader records_;
  bool is_list_ = false;
  bool has_answers_ = false;
  bool has_sent_ = false;
  bool has_ended_ = false;
};

}  // namespace

HttpResponse batch_response(LookupService& service, BatchRequest request) {
  const auto answers = std::make_shared<BatchAnswers>(service, std::move(request));
  if (!answers->is_within_limit()) {
    return HttpResponse::error(
        413, fmt::format("a batch has up to {} positions", with_commas(most_positions_in_batch)));
  }
  HttpResponse response{200, answers->is_list() ? "application/json" : "application/x-ndjson",
                        answers->next_piece()};
  if (!answers->has_ended()) response.more = [answers] { return answers->next_piece_in_time(); };
  return response;
}

}  // namespace plybase
