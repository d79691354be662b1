// The HTTP API and the explorer's page. docs/http.md is the manual.
#pragma once

#include "base/json.h"
#include "lookup/answer.h"
#include "notation/dialects/dialect.h"
#include "web/server/allowed_sites.h"
#include "web/server/lookup_service.h"

namespace plybase {

class Api {
 public:
  // Reads the page's files now. No request ever names a file.
  Api(const ServiceSetting& service, LookupOptions defaults, const Path& page_folder,
      AllowedSites sites);

  // It refers to this object, and is safe on any thread.
  HttpService service();

 private:
  HttpResponse respond(HttpRequest request);
  HttpResponse answer(HttpRequest request);
  LookupOptions read_options(const HttpRequest& request) const;
  Json games(const HttpRequest& request);
  Json position(const HttpRequest& request, const LookupOptions& options);
  Json read(const HttpRequest& request, const LookupOptions& options);

  LookupService service_;
  LookupOptions defaults_;
  AllowedSites sites_;
  std::map<std::string, HttpResponse> page_;
};

}  // namespace plybase
