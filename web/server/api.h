// The HTTP API and the explorer's page. docs/http.md is the manual.
#pragma once

#include "base/json.h"
#include "lookup/answer.h"
#include "notation/dialects/dialect.h"
#include "web/server/allowed_sites.h"
#include "web/server/lookup_service.h"

namespace plybase {

// What a request's parameters change.
struct LookupOptions {
  std::optional<Detail> values;
  AnswerScope scope;
  Dialect dialect;
  // For the whole request, which can only lower it.
  double seconds = usual_seconds;
};

class Api {
 public:
  // Reads the page's files now. No request ever names a file.
  Api(const ServiceSetting& service, LookupOptions defaults, const Path& page_folder,
      AllowedSites sites);

  // Safe on any thread.
  HttpResponse respond(const HttpRequest& request);

 private:
  HttpResponse route(const HttpRequest& request);
  LookupOptions read_options(const HttpRequest& request,
                             const std::vector<std::string>& own_parameters) const;
  Json answer_to(const LookupOptions& options,
                 const std::function<Located(Reader&, const Notes&)>& locate_with);
  HttpResponse games(const HttpRequest& request);
  HttpResponse position(const HttpRequest& request);
  HttpResponse read(const HttpRequest& request);
  HttpResponse batch(const HttpRequest& request);

  LookupService service_;
  LookupOptions defaults_;
  AllowedSites sites_;
  std::map<std::string, HttpResponse> page_;
};

}  // namespace plybase
