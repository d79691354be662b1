#include "search/search_value.h"

#include "base/errors.h"
#include "base/text.h"

namespace plybase {

std::vector<Move> SearchResult::best() const {
  std::vector<Move> found;
  for (const SearchedMove& one : moves) {
    if (one.value == value && one.bound == Bound::exact) found.push_back(one.move);
  }
  return found;
}

Weights parse_weights(std::string_view text) {
  const std::string plain = fold(trim(text));
  if (plain == "discs") return {1, 1, 1};
  if (plain == "corners") return {5, 1, 1};
  if (plain == "cautious") return {5, 0, 1};
  const std::vector<std::string> parts = split(plain, ',');
  std::vector<int> numbers;
  for (const std::string& part : parts) {
    const auto number = parse_integer(trim(part));
    if (number && *number >= -1000 && *number <= 1000) numbers.push_back(*number);
  }
  if (parts.size() != 3 || numbers.size() != 3) {
    throw InputError(
        "the weights {} are none of discs, corners and cautious, nor three whole "
        "numbers from -1000 to 1000 such as 5,1,1",
        quote(text));
  }
  return {numbers[0], numbers[1], numbers[2]};
}

std::string value_text(int value, bool among_estimates) {
  std::string_view word;
  if (among_estimates && is_decisive(value)) word = value > 0 ? "win " : "loss ";
  return std::string(word) + signed_integer(plain_value(value));
}

}  // namespace plybase
