#include "builder/graph/texts.h"

#include <algorithm>
#include <cstring>

#include "schema/hash.h"

namespace plybase {

// Eight bytes at a time, kept beside the number, so that comparing waits for no memory.
void TextList::sort(std::vector<std::uint32_t>& numbers) const {
  LargeVector<std::pair<std::uint64_t, std::uint32_t>> keyed;
  keyed.reserve(numbers.size());
  for (const std::uint32_t number : numbers) keyed.emplace_back(0, number);
  struct Run {
    std::size_t begin;
    std::size_t end;
    // Its texts are alike so far.
    std::size_t depth;
  };
  for (std::vector<Run> runs = {{0, keyed.size(), 0}}; !runs.empty();) {
    const auto [begin, end, depth] = runs.back();
    runs.pop_back();
    const std::span items = std::span(keyed).subspan(begin, end - begin);
    for (auto& [key, number] : items) {
      const std::string_view text = (*this)[number];
      key = 0;
      if (depth < text.size())
        std::memcpy(&key, &text[depth], std::min(text.size() - depth, sizeof key));
      key = __builtin_bswap64(key);
    }
    std::ranges::sort(items, {}, [](const auto& item) { return item.first; });
    for (std::size_t first = begin, last = begin; first < end; first = last) {
      while (last < end && keyed[last].first == keyed[first].first) ++last;
      if (last - first > 1 && keyed[first].first != 0) runs.push_back({first, last, depth + 8});
    }
  }
  std::ranges::transform(keyed, numbers.begin(), [](const auto& item) { return item.second; });
}

void TextIndex::number_all(std::span<const std::string_view> texts,
                           std::vector<std::uint32_t>& numbers) {
  while (slots_.size() * 3 <= (list_.size() + texts.size()) * 4) grow();
  const std::size_t mask = slots_.size() - 1;
  hashes_.clear();
  numbers.clear();
  for (const std::string_view text : texts) {
    hashes_.push_back(static_cast<std::uint32_t>(hash_bytes(text)));
    __builtin_prefetch(&slots_[hashes_.back() & mask]);
  }
  for (const std::uint32_t hash : hashes_) {
    numbers.push_back(slots_[probe(hash, hash)].number);
    if (numbers.back() != UINT32_MAX) list_.prefetch_place(numbers.back());
  }
  for (const std::uint32_t likely : numbers) {
    if (likely != UINT32_MAX) list_.prefetch_text(likely);
  }
  for (std::size_t i = 0; i < texts.size(); ++i) {
    std::size_t at = probe(hashes_[i], hashes_[i]);
    while (slots_[at].number != UINT32_MAX && list_[slots_[at].number] != texts[i])
      at = probe(hashes_[i], at + 1);
    if (slots_[at].number == UINT32_MAX) {
      slots_[at] = {hashes_[i], list_.size()};
      list_.add(texts[i]);
    }
    numbers[i] = slots_[at].number;
  }
}

std::size_t TextIndex::probe(std::uint32_t hash, std::size_t from) const {
  for (std::size_t at = from;; ++at) {
    at &= slots_.size() - 1;
    if (slots_[at].number == UINT32_MAX || slots_[at].hash == hash) return at;
  }
}

void TextIndex::grow() {
  const LargeVector<Slot> old =
      std::exchange(slots_, LargeVector<Slot>(std::max<std::size_t>(2 * slots_.size(), 64)));
  for (const Slot& slot : old) {
    if (slot.number == UINT32_MAX) continue;
    std::size_t at = slot.hash;
    while (slots_[at &= slots_.size() - 1].number != UINT32_MAX) ++at;
    slots_[at] = slot;
  }
}

}  // namespace plybase
