// PGN's movetext: the moves among comments, annotations and variations.
#pragma once

#include <string>
#include <string_view>

namespace plybase {

// It is given a game's lines in their order.
class MovetextFilter {
 public:
  // What the line adds to the main line of play.
  std::string main_line_of(std::string_view line);
  // Whether a comment or a variation goes on in the next line.
  bool is_open() const { return is_in_comment_ || variations_ > 0; }
  // After the last line. Throws InputError.
  void check_closed() const;

 private:
  bool is_in_comment_ = false;
  bool follows_move_ = false;
  int variations_ = 0;
};

// For a transcript that may be movetext without tags, as one that begins with "1." is. Any other
// stays as it is. Throws InputError.
std::string without_pgn_remarks(std::string_view transcript);

}  // namespace plybase
