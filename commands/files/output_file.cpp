#include "commands/files/output_file.h"

#include "base/errors.h"
#include "base/text.h"
#include "schema/open.h"

namespace plybase {

std::unique_ptr<PendingFile> open_output(const Path& path) {
  const std::string name = label_of(path);
  if (holds_database(path)) {
    throw InputError("{} is a database and will not be overwritten; choose another name", name);
  }
  if (std::filesystem::exists(path) && !std::filesystem::is_regular_file(path)) {
    throw SystemError("cannot write {}: it is a folder, pipe or device, not a file", name);
  }
  return std::make_unique<PendingFile>(path);
}

void write_output(const Path& path, std::string_view content) {
  const auto file = open_output(path);
  file->append(content);
  file->commit();
}

std::string extension_of(const Path& path) {
  return fold(printable(path.extension().string()));
}

}  // namespace plybase
