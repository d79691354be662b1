// How a call becomes a request. A handle is a pool of readers, so threads share nothing else.
#pragma once

#include "commands/request.h"
#include "options.h"

struct plybase_db {
  plybase::ReaderPool readers;
};

namespace plybase {

class Call {
 public:
  // `callbacks` may be null.
  Call(plybase_db* db, Options options, const plybase_options* callbacks);
  Call(plybase_db* db, std::string_view command, const plybase_options* options)
      : Call(db, options_for(command, options), options) {}

  Request& request() { return request_; }

 private:
  Options options_;
  Caller caller_;
  Request request_;
};

}  // namespace plybase
