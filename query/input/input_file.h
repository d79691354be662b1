// A file to read, or standard input for "-".
#pragma once

#include <unistd.h>

#include <optional>
#include <string>

#include "games/notation/text.h"
#include "schema/files.h"

namespace plybase {

class InputFile {
 public:
  explicit InputFile(const std::string& name) {
    if (name != "-") file_.emplace(name, File::Mode::read);
  }

  int descriptor() const { return file_ ? file_->descriptor() : STDIN_FILENO; }
  std::string label() const {
    return file_ ? "'" + printable(file_->path().string()) + "'" : "standard input";
  }

 private:
  std::optional<File> file_;
};

}  // namespace plybase
