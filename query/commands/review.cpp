#include "base/text.h"
#include "commands/files/file_commands.h"
#include "commands/files/output_file.h"
#include "query/commands/command.h"
#include "query/drawing/pictures.h"

namespace plybase {
namespace {

class Reviewer {
 public:
  explicit Reviewer(Request& request)
      : request_(request),
        as_json_(request.options().is_on("json")),
        picture_(picture_name(request)) {}

  void print_game() {
    ReviewReport report = review(request_, game_to_review(request_));
    print(request_, as_json_ ? review_json(report).line() : review_text(report));
    keep_for_picture(std::move(report));
    draw();
  }

  void print_file() {
    Batch batch = open_batch(request_);
    int games = 0;
    Standings standings;
    std::string text;
    const auto judge = [&](Request& part, const Batch::Entry& entry) {
      ReviewReport report = review(part, entry);
      text = review_text(report);
      standings.add(report);
      Json json = review_json(report);
      keep_for_picture(std::move(report));
      return json;
    };
    run_batch(request_, batch, judge, [&](const Json& answer) {
      ++games;
      if (text.empty()) text = "It cannot be reviewed: " + answer.text_at("error") + "\n";
      print(request_, as_json_ ? answer.line()
                               : fmt::format("{}Game {}, at line {}\n{}", games > 1 ? "\n" : "",
                                             games, answer.text_at("input_line"), text));
      text.clear();
      flush_output();
    });
    if (games == 0) throw InputError("{} has no games", batch.label());
    if (!as_json_ && games > 1) print(request_, standings_text(standings));
    if (as_json_ && request_.options().is_on("by-player")) print(request_, standings.json().line());
    draw();
    batch.require_no_bad_entry();
  }

 private:
  void keep_for_picture(ReviewReport report) {
    constexpr std::size_t most_pages = 1000;
    if (!picture_) return;
    const std::size_t most = extension_of(*picture_) == ".pdf" ? most_pages : 1;
    if (drawn_.size() < most) return drawn_.push_back(std::move(report));
    request_.note(most == 1 ? "the picture shows the first game; a .pdf has a page for each"
                            : fmt::format("the picture shows the first {}", counted(most, "game")));
  }

  void draw() const {
    if (picture_ && !drawn_.empty()) save_picture(review_picture(drawn_), *picture_);
  }

  Request& request_;
  bool as_json_;
  std::optional<std::string> picture_;
  std::vector<ReviewReport> drawn_;
};

}  // namespace

int run_review(Request& request) {
  Reviewer reviewer(request);
  request.options().has("file") ? reviewer.print_file() : reviewer.print_game();
  return 0;
}

}  // namespace plybase
