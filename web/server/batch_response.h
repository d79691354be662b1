// The answers to a batch, which stream, so that their size is no matter.
#pragma once

#include "notation/stream/table_layout.h"
#include "web/server/http.h"
#include "web/server/lookup_service.h"

namespace plybase {

struct BatchRequest {
  std::string body;
  LookupOptions options;
  ReadOptions reading;
  ColumnRoles roles;
  std::function<bool()> has_client_left;
  RequestClock::TimePoint start;
};

// It throws what fails before the first piece is ready. Later faults are their own entry's.
HttpResponse batch_response(LookupService& service, BatchRequest request);

}  // namespace plybase
