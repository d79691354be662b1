#include "commands/files/item_file.h"

#include <utility>

#include "base/text.h"
#include "commands/files/input.h"

namespace plybase {
namespace {

Path items_path(const Request& request) {
  const Options& options = request.options();
  const Path path = options.text("items").value();
  if (path.empty() || path == "-") throw request.misuse("`items` needs the name of a file");
  for (const char* option : {"positions", "policy", "player", "opponent", "game", "output"}) {
    const std::string name = options.takes(option) ? options.text(option).value_or("") : "";
    const auto [kind, file] = kind_of_player(name);
    const Path other = kind == "policy" ? file : name;
    std::error_code no_such_file;
    if (std::filesystem::equivalent(path, other == "-" ? "/dev/stdin" : other, no_such_file) ||
        (option == std::string_view("output") && other == path))
      throw request.misuse(fmt::format("`items` would overwrite the file of `{}`", option));
  }
  return path;
}

}  // namespace

ItemFile::ItemFile(const Request& request, const Game& rules)
    : rules_(rules),
      file_(open_output(items_path(request))),
      inputs_(std::filesystem::absolute(resolve_links(items_path(request))).parent_path(),
              File::Mode::scratch) {}

void ItemFile::keep_input(const std::vector<RowColumn>& columns) {
  std::vector<std::string> members;
  for (const RowColumn& column : columns) {
    if (!column.gives_position) members.push_back(as_json(column.name) + ":" + column.json);
  }
  const std::string object = "{" + join(members, ",") + "}";
  inputs_.write_at(input_ends_.back(), object);
  input_ends_.push_back(input_ends_.back() + object.size());
}

void ItemFile::write(const GradedPosition& item) {
  constexpr std::size_t most_waiting = 1 << 16;
  Json line = item_json(rules_, item);
  std::string input = "{}";
  if (const GivenPosition* given = item.given) {
    const std::size_t at = given->index;
    line.set("input_line", std::uint64_t{given->row});
    // Positions from arrays have no columns.
    if (at + 1 < input_ends_.size())
      input = inputs_.read_at(input_ends_[at], input_ends_[at + 1] - input_ends_[at]);
  }
  waiting_ += line.set("input", Json::parsed(input)).line();
  if (waiting_.size() > most_waiting) file_->append(std::exchange(waiting_, {}));
}

void ItemFile::commit() {
  file_->append(waiting_);
  file_->commit();
}

}  // namespace plybase
