// The kernels that make and read the index of a part. They are scalar, but each instruction set has
// its own way to count bits. So kernels.cpp includes this file once for each, and it has no guard.
HWY_BEFORE_NAMESPACE();
namespace plybase::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// By a byte, where its set bits are.
template <class Place>
constexpr auto places_of_bits = [] {
  std::array<std::array<Place, 8>, 256> table{};
  for (Bits byte = 0; byte < table.size(); ++byte) {
    std::size_t next = 0;
    for (const int place : Cells(byte)) table[byte][next++] = place;
  }
  return table;
}();

inline Word take_group(Word* bitmap, Word* leaves, Word& keys) {
  const hn::CappedTag<Word, 16> d;
  Word used = 0;
  for (std::size_t i = 0; i < 32; i += hn::Lanes(d)) {
    std::array<std::uint8_t, 8> mask{};
    hn::StoreMaskBits(d, hn::Ne(hn::LoadU(d, bitmap + i), hn::Zero(d)), mask.data());
    used |= static_cast<Word>(mask[0] | mask[1] << 8) << i;
  }
  Word found = 0;
  for (Word rest = used; rest != 0; rest &= rest - 1) {
    found += __builtin_popcount(*leaves++ = std::exchange(bitmap[__builtin_ctz(rest)], 0));
  }
  keys += found;
  return used;
}

inline void index_words(const char* words, std::size_t size, IndexedWord* out) {
  Word index = 0;
  for (std::size_t i = 0; i < size; ++i) {
    Word bits = 0;
    std::memcpy(&bits, words + i * sizeof bits, sizeof bits);
    out[i] = {bits, index};
    index += __builtin_popcount(bits);
  }
}

template <class Key>
void list_keys(const PartView& part, Word first, std::size_t size, Key* out) {
  if (part.groups == 0) {
    for (std::size_t i = 0; i < size; ++i) out[i] = sparse_key(part.words[first + i]);
    return;
  }
  const std::span groups(part.words, part.groups);
  const std::span leaves(part.words + part.groups, part.leaves);
  const auto last_up_to = [](std::span<const IndexedWord> words, std::size_t index) -> std::size_t {
    return std::ranges::upper_bound(words, index, {}, &IndexedWord::first_index) - words.begin() -
           1;
  };
  std::size_t group = last_up_to(groups, last_up_to(leaves, first));
  const IndexedWord* leaf = &leaves[groups[group].first_index];
  for (std::size_t found = 0; found < size; ++group) {
    const Bits group_key = part.first_key + group * keys_per_group;
    for (Word used = groups[group].bits; used != 0 && found < size; used &= used - 1, ++leaf) {
      const auto base = static_cast<Key>(group_key + __builtin_ctz(used) * Bits{32});
      Word bits = leaf->bits;
      for (Word index = leaf->first_index; index < first && bits != 0; ++index) bits &= bits - 1;
      // Writing eight keys for each byte, whether they exist or not, takes no branch.
      const hn::CappedTag<Key, 8> d;
      auto of_byte = hn::Set(d, base);
      for (int first_bit = 0; first_bit < 32; first_bit += 8) {
        const Word byte = bits >> first_bit & 255;
        for (std::size_t i = 0; i < 8; i += hn::Lanes(d))
          hn::StoreU(hn::Add(hn::LoadU(d, &places_of_bits<Key>[byte][i]), of_byte), d,
                     out + found + i);
        of_byte = hn::Add(of_byte, hn::Set(d, 8));
        found += __builtin_popcount(byte);
      }
    }
  }
}

HWY_INLINE Word index_in(IndexedWord word, Bits place) {
  return word.first_index + __builtin_popcount(word.bits & ((Word{1} << (place % 32)) - 1));
}

// Both go in two passes, so that the cache misses on the leaves overlap.
template <class Key>
bool locate_in_dense_part(const PartView& part, const Key* keys, std::size_t size,
                          std::size_t value_bytes, const std::byte** out) {
  std::array<Word, batch_size> leaf_numbers;
  const IndexedWord* groups = part.words;
  const IndexedWord* leaves = groups + part.groups;
  const auto first_key = static_cast<Key>(part.first_key);
  const std::byte* values = part.values;
  Word all_present = 1;
  for (std::size_t i = 0; i < size; ++i) {
    const IndexedWord group = groups[(keys[i] - first_key) / keys_per_group];
    const Word leaf = index_in(group, keys[i] / 32);
    all_present &= group.bits >> (keys[i] / 32 % 32);
    __builtin_prefetch(leaves + leaf);
    leaf_numbers[i] = leaf;
  }
  if (all_present == 0) return false;
  for (std::size_t i = 0; i < size; ++i) {
    const IndexedWord leaf = leaves[leaf_numbers[i]];
    all_present &= leaf.bits >> (keys[i] % 32);
    out[i] = values + index_in(leaf, keys[i]) * value_bytes;
    __builtin_prefetch(out[i]);
  }
  return all_present != 0;
}

template <class Key>
bool locate_in_any_parts(const PartFinder& finder, const Key* keys, std::size_t size,
                         std::size_t value_bytes, const std::byte** out) {
  // A key of a sparse part needs no second pass, and this leaf leaves its address as it is.
  static constexpr std::array<IndexedWord, 32> leaf_of_only = [] {
    std::array<IndexedWord, 32> leaves{};
    for (int place = 0; place < 32; ++place) leaves[place].bits = Word{1} << place;
    return leaves;
  }();
  std::array<const IndexedWord*, batch_size> leaves;
  const auto [parts, starts, first_key, last_key, shift] = finder;
  Word all_present = 1;
  for (std::size_t i = 0; i < size; ++i) {
    const Bits key = keys[i];
    const PartView* part = parts + starts[(key - first_key) >> shift];
    while (key > part->last_key) ++part;
    if (key < part->first_key) return false;
    out[i] = part->values;
    if (part->groups == 0) [[unlikely]] {
      const std::span sorted(part->words, part->classes);
      const auto found = std::ranges::lower_bound(sorted, key, {}, sparse_key);
      if (found == sorted.end() || sparse_key(*found) != key) return false;
      out[i] += (found - sorted.begin()) * value_bytes;
      leaves[i] = &leaf_of_only[key % 32];
      continue;
    }
    const IndexedWord group = part->words[(key - part->first_key) / keys_per_group];
    all_present &= group.bits >> (key / 32 % 32);
    leaves[i] = part->words + part->groups + index_in(group, key / 32);
    __builtin_prefetch(leaves[i]);
  }
  if (all_present == 0) return false;
  for (std::size_t i = 0; i < size; ++i) {
    const IndexedWord leaf = *leaves[i];
    all_present &= leaf.bits >> (keys[i] % 32);
    out[i] += index_in(leaf, keys[i]) * value_bytes;
    __builtin_prefetch(out[i]);
  }
  return all_present != 0;
}

template <class Key>
bool locate(const PartFinder& finder, const Key* keys, std::size_t size, std::size_t value_bytes,
            const std::byte** out) {
  Key least = ~Key{0};
  Key most = 0;
  for (std::size_t i = 0; i < size; ++i) {
    least = std::min(least, keys[i]);
    most = std::max(most, keys[i]);
  }
  if (least < finder.first_key || most > finder.last_key) return false;
  const PartView* part = finder.parts + finder.starts[(most - finder.first_key) >> finder.shift];
  while (most > part->last_key) ++part;
  return part->groups != 0 && least >= part->first_key
             ? locate_in_dense_part(*part, keys, size, value_bytes, out)
             : locate_in_any_parts(finder, keys, size, value_bytes, out);
}

}  // namespace plybase::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
