#include "base/errors.h"

namespace plybase {

void throw_internal_error(const char* broken_promise) {
  throw InternalError("internal error: {}; please report it", broken_promise);
}

}  // namespace plybase
