// alpha-zero-general: canonical boards, in which 1 is the mover.
#include "notation/dialects/recoding.h"

namespace plybase {
namespace {

void translate_alpha_zero(const Rules& rules, const Record& /*record*/, BoardScan& scan) {
  recode_from_movers_view(rules, scan);
}

}  // namespace

Dialect alpha_zero_dialect() {
  return {.name = "alpha-zero",
          .counts_actions = true,
          .always_lists_pass = true,
          .resembles = has_minus_one,
          .translate = translate_alpha_zero};
}

}  // namespace plybase
