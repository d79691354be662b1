// The answers to a batch, which stream, so that their size is no matter.
#pragma once

#include "web/server/http.h"
#include "web/server/lookup_service.h"

namespace plybase {

// It throws what fails before the first piece is ready. Later faults are their own entry's.
HttpResponse batch_response(const std::shared_ptr<Visit>& visit, const std::string& body);

}  // namespace plybase
