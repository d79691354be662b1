#include "query/commands/command.h"
#include "web/server/api.h"

namespace plybase {

int run_serve(Request& request) {
  const Options& options = request.options();
  // A file that is missing or damaged is refused now, by a reader that keeps nothing open.
  {
    ReaderPool once(request.sources());
    Reader(once, {}).database();
  }

  HttpServer server(options.text("host").value(), options.integer("port").value());
  Api api(request, shipped_folder() / "explorer",
          {server.is_on_loopback(), options.text("allow-host").value_or(""),
           options.text("allow-origin").value_or("")});
  if (!server.is_on_loopback())
    request.note("anyone who can reach this address can use the server, with no password");
  print(fmt::format("The explorer is at {} and Ctrl-C stops it.\n", server.url()));
  flush_output();
  server.run(api.service());
}

}  // namespace plybase
