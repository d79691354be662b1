// Any page that the user visits can make the browser send requests here, also under a name of its
// own that it points at this machine. So the server knows its own names, and whose pages may use
// it.
#pragma once

#include <optional>
#include <set>

#include "web/server/http.h"

namespace plybase {

class AllowedSites {
 public:
  // Both lists are separated by commas. Throws InputError.
  AllowedSites(bool is_on_loopback, const std::string& hosts, const std::string& origins);

  std::optional<HttpResponse> refusal_of(const HttpRequest& request) const;
  // Adds the headers with which a browser lets an allowed origin's page read the response.
  void share(const std::optional<std::string>& origin, HttpResponse& response) const;
  // Whether a browser asks if it may send a request.
  bool is_preflight(const HttpRequest& request) const {
    return request.method == "OPTIONS" && origins_.contains(request.origin);
  }

 private:
  bool takes_any_host_;
  std::set<std::string> hosts_;
  std::set<std::string> origins_;
};

}  // namespace plybase
