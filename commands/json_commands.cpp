#include "commands/commands.h"
#include "commands/match.h"
#include "commands/review.h"
#include "commands/search.h"
#include "commands/tree.h"

namespace plybase {
namespace {

Json result_of(Request& request) {
  const std::string& command = request.options().command();
  if (command == "games") return games_json(request);
  if (command == "info") return info_json(request.reader(), request.chosen_games());
  if (command == "review") return review_json(review(request, game_to_review(request)));
  if (command == "search") return search_json(search(request));
  if (command == "tree") return tree_json(tree(request));
  if (command != "read" && command != "choose" && command != "show")
    throw InputError("the command {} cannot be run through this call", command);
  const RequestClock::Running timed;
  const Located position = request.position();
  if (command == "read") return line_json(position);
  if (command == "choose")
    return move_json(*position.game, choose(request, position), request.dialect());
  return answer_json(*position.game, show(request, position), request.dialect());
}

}  // namespace

void write_json(Request& request, const Writer& write) {
  if (request.options().command() == "match") return write_match_json(request, write);
  write(request.with_notes(result_of(request)).line());
}

}  // namespace plybase
