// The kernel that turns tallies into a block's values, whose loops the compiler vectorises.
// kernels.cpp includes this file once for each instruction set, so it has no guard.
HWY_BEFORE_NAMESPACE();
namespace plybase::HWY_NAMESPACE {

template <class Value>
void pack_values(const std::byte* tallies, std::size_t first, BlockContent& block) {
  const auto own = [&](std::size_t i) HWY_ATTR {
    Value value;
    value.set_turned(reinterpret_cast<const Value*>(tallies)[i], -1);
    return value;
  };
  const std::size_t size = block.outcomes.size() - first;
  for (std::size_t i = 0; i < size; ++i)
    block.set_minimax(first + i, own(i).best_score(), own(i).best_distance());
  if constexpr (Value::has_random) {
    if (block.wins.empty()) return;
    for (std::size_t i = 0; i < size; ++i) {
      const auto sums = own(i).sums;
      block.set_random(first + i, sums[Value::win], sums[Value::loss], sums[Value::score]);
    }
  }
}

}  // namespace plybase::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
