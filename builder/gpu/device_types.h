// Every type that crosses to the device, with its fields. Nothing else can be sent, and
// scripts/check-cuda shows from the compiled device code that each lies there as it does here.
#pragma once

#include "builder/gpu/device_code.h"

// TYPE(name) stands for an array of it, and FIELD(name, field) for a place in its items.
// clang-format off
#define PLYBASE_DEVICE_TYPES(TYPE, FIELD)                                                       \
  TYPE(Bits) TYPE(int)                                                                          \
  TYPE(IndexedWord) FIELD(IndexedWord, bits) FIELD(IndexedWord, first_index)                              \
  TYPE(Capture) FIELD(Capture, flipped) FIELD(Capture, anchor)                                  \
  TYPE(Shift) FIELD(Shift, mask) FIELD(Shift, distance) FIELD(Shift, ends_image)                \
  TYPE(PartView) FIELD(PartView, first_key) FIELD(PartView, last_key) FIELD(PartView, words)    \
  FIELD(PartView, values) FIELD(PartView, groups) FIELD(PartView, classes)                      \
  FIELD(PartView, leaves)                                                                       \
  TYPE(SliceTable) FIELD(SliceTable, full_key) FIELD(SliceTable, lines)                         \
  FIELD(SliceTable, captures) FIELD(SliceTable, shifts) FIELD(SliceTable, score_by_pieces)      \
  FIELD(SliceTable, line_score) FIELD(SliceTable, has_candidates)                               \
  FIELD(SliceTable, must_capture) FIELD(SliceTable, has_passes)                                 \
  TYPE(MoveTable) FIELD(MoveTable, captures) FIELD(MoveTable, shifts)                           \
  FIELD(MoveTable, first_key) FIELD(MoveTable, last_key) FIELD(MoveTable, children)             \
  TYPE(FindJob) FIELD(FindJob, first_item) FIELD(FindJob, parents) FIELD(FindJob, slice)        \
  FIELD(FindJob, move) FIELD(FindJob, target) FIELD(FindJob, bitmap) FIELD(FindJob, keys)       \
  TYPE(SolveJob) FIELD(SolveJob, first_item) FIELD(SolveJob, parents) FIELD(SolveJob, slice)    \
  FIELD(SolveJob, moves) FIELD(SolveJob, is_last_round) FIELD(SolveJob, values)                 \
  FIELD(SolveJob, fault)                                                                        \
  TYPE(MinimaxTally) FIELD(MinimaxTally, best_preference)                                                 \
  TYPE(SingleTally) FIELD(SingleTally, sums) FIELD(SingleTally, best_preference)                          \
  FIELD(SingleTally, moves)                                                                     \
  TYPE(DoubleTally) FIELD(DoubleTally, sums) FIELD(DoubleTally, best_preference)                          \
  FIELD(DoubleTally, moves)
// clang-format on

namespace plybase {

template <class Item>
constexpr bool crosses_to_device = std::is_same_v<Item, std::byte>;

#define PLYBASE_CROSSES(Type)                                                           \
  static_assert(std::is_trivially_copyable_v<Type> && std::is_standard_layout_v<Type>); \
  template <>                                                                           \
  inline constexpr bool crosses_to_device<Type> = true;
#define PLYBASE_IS_NOT_EMPTY(Type, field) static_assert(!std::is_empty_v<decltype(Type::field)>);
PLYBASE_DEVICE_TYPES(PLYBASE_CROSSES, PLYBASE_IS_NOT_EMPTY)
#undef PLYBASE_CROSSES
#undef PLYBASE_IS_NOT_EMPTY

}  // namespace plybase
