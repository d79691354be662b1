#include "base/text.h"
#include "query/commands/bad_entries.h"
#include "query/commands/command.h"
#include "query/drawing/review_picture.h"
#include "query/report/output_file.h"
#include "terminal/console.h"
#include "terminal/meter.h"

namespace plybase {
namespace {

class Reviewer {
 public:
  Reviewer(const Arguments& arguments, Context& context)
      : arguments_(arguments), context_(context), picture_(arguments.text("output")) {
    if (context.effort().values == Detail::none)
      throw InputError("a review needs scores, so it takes no --values none");
    if (picture_) check_picture_name(*picture_);
    if (const auto last = arguments.integer("last", 1, 1000)) scope_.last_moves = *last;
  }

  void print_game(const Located& located, std::optional<std::size_t> line) {
    Oracle& oracle = context_.oracle(located.game);
    scope_.detail =
        context_.effort().values.value_or(oracle.has_table() ? Detail::all : Detail::score);
    ReviewReport report{located, review(oracle, located, scope_, *progress_meter())};
    if (arguments_.has("json")) {
      Json json = review_json(report);
      if (line) json.set("input_line", std::uint64_t{*line});
      print(json.line());
    } else {
      print(review_text(report));
    }
    if (!picture_) return;
    const std::size_t most = extension_of(*picture_) == ".pdf" ? most_pages : 1;
    if (drawn_.size() < most) return drawn_.push_back(std::move(report));
    context_.note(most == 1 ? "the picture shows the first game; a .pdf has a page for each"
                            : fmt::format("the picture shows the first {}", counted(most, "game")));
  }

  void print_file(const InputFile& input) {
    RecordReader records = context_.records(input);
    BadEntries bad(input.label());
    int games = 0;
    while (const std::optional<Record> record = records.next()) {
      if (++games; !arguments_.has("json"))
        print(fmt::format("{}Game {}, at line {}\n", games > 1 ? "\n" : "", games, record->line));
      try {
        const Located located = context_.locate(*record, arguments_.text("game").value_or(""));
        if (located.moves.empty())
          throw InputError("this is a position, and review needs a game's moves");
        print_game(located, record->line);
      } catch (const InputError& error) {
        Json json = bad.add(record->line, error);
        print(arguments_.has("json") ? json.set("input_line", std::uint64_t{record->line}).line()
                                     : "It cannot be reviewed: " + message_of(error) + "\n");
      }
      flush_output();
      context_.reader().release();
      if (bad.stops_run()) break;
    }
    if (games == 0) throw InputError("{} has no games", input.label());
    draw();
    bad.throw_if_any();
  }

  void draw() const {
    if (picture_ && !drawn_.empty()) save_picture(review_picture(drawn_), *picture_);
  }

 private:
  static constexpr std::size_t most_pages = 1000;

  const Arguments& arguments_;
  Context& context_;
  std::optional<std::string> picture_;
  ReviewScope scope_;
  std::vector<ReviewReport> drawn_;
};

int run_review(const Arguments& arguments, Context& context) {
  Reviewer reviewer(arguments, context);
  const std::vector<std::string>& words = arguments.positional();
  const bool is_one_word = words.size() == 1 && !arguments.has("moves") && words[0].size() < 4096;
  std::error_code ignored;
  const std::string extension = is_one_word ? extension_of(words[0]) : "";
  if (is_one_word &&
      (words[0] == "-" || std::filesystem::exists(words[0], ignored) || extension == ".ggf" ||
       extension == ".pgn" || extension == ".wtb" || extension == ".txt")) {
    reviewer.print_file(InputFile(words[0]));
    return 0;
  }
  const Located located = context.position();
  if (located.moves.empty())
    throw InputError("review needs a game, as in --moves 'b2 b1 a1', or a file of games");
  reviewer.print_game(located, std::nullopt);
  reviewer.draw();
  return 0;
}

}  // namespace

Command review_command() {
  return {
      "review",
      "what each move of a game gave away",
      {"plybase review (FILE | [POSITION [SIDE]] --moves TRANSCRIPT) [OPTION...]",
       "Lists each move's score for its player, what it gave away, the better moves, and where "
       "the\n"
       "result turned. A file has games in GGF, PGN or WTHOR, or a transcript on each line.",
       {game_option,
        {"moves", "TRANSCRIPT", "the game to review"},
        {"last", "N", "only the last N moves"},
        {"output,o", "PICTURE", "draw the score into a .png, .svg or .pdf file"},
        dialect_option,
        columns_option,
        to_move_option,
        values_option,
        time_option,
        threads_option,
        memory_option,
        json_option,
        db_option},
       {"plybase review --moves 'b2 b1 a1 c3 a3'", "plybase review --game connect4 --moves 4455667",
        "plybase review games.pgn --last 20 -o scores.pdf"}},
      run_review};
}

}  // namespace plybase
