// The random-play columns of a block, as block_coding.h describes them.
#pragma once

#include "schema/block.h"
#include "schema/column.h"

namespace plybase {

struct RandomColumns {
  Column kinds;
  Column round_numbers;
  Column other_numbers;
};

RandomColumns random_columns(const BlockContent& content, int max_score);

}  // namespace plybase
