// The HTTP API and the explorer's page. docs/http.md is the manual.
#pragma once

#include "web/server/allowed_sites.h"
#include "web/server/lookup_service.h"

namespace plybase {

class Api {
 public:
  // `serve` is the server's own request, whose options are the defaults of all others. It reads the
  // page's files now. No request ever names a file.
  Api(const Request& serve, const Path& page_folder, AllowedSites sites);

  // It refers to this object, and is safe on any thread.
  HttpService service();

 private:
  HttpResponse respond(const HttpRequest& request);
  HttpResponse answer(const HttpRequest& request);
  Options options_of(const HttpRequest& request) const;

  const Options& defaults_;
  LookupService service_;
  AllowedSites sites_;
  std::map<std::string, HttpResponse> page_;
};

}  // namespace plybase
