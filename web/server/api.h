// The HTTP API and the explorer's page. docs/http.md is the manual.
#pragma once

#include "games/notation/dialect.h"
#include "lookup/answer.h"
#include "web/server/http.h"
#include "web/server/lookup_service.h"

namespace plybase {

// What a request's parameters change.
struct ApiDefaults {
  AnswerScope scope;
  Dialect dialect = Dialect::plybase;
};

class Api {
 public:
  // Reads the page's files now. No request ever names a file.
  Api(const ServiceSetting& service, ApiDefaults defaults, const Path& page_folder,
      bool is_on_loopback);

  // Safe on any thread.
  HttpResponse respond(const HttpRequest& request);

 private:
  struct Question;

  std::optional<HttpResponse> refuse_other_sites(const HttpRequest& request) const;
  Question read_question(const HttpRequest& request,
                         const std::vector<std::string>& own_parameters) const;
  HttpResponse games(const HttpRequest& request);
  HttpResponse position(const HttpRequest& request);
  HttpResponse batch(const HttpRequest& request);

  LookupService service_;
  std::optional<Detail> values_;
  ApiDefaults defaults_;
  bool is_on_loopback_;
  std::map<std::string, HttpResponse> page_;
};

}  // namespace plybase
