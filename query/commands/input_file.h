// A file to read, or standard input for "-".
#pragma once

#include <unistd.h>

#include <optional>
#include <string>

#include "base/errors.h"
#include "base/text.h"
#include "notation/stream/line_reader.h"
#include "schema/open.h"

namespace plybase {

class InputFile {
 public:
  explicit InputFile(const std::string& name) {
    if (name == "-") return;
    if (holds_database(name)) {
      throw InputError(
          "{} is a database or a compressed file, not text; a database goes after --db",
          quote(name));
    }
    file_.emplace(name, File::Mode::read);
  }

  int descriptor() const { return file_ ? file_->descriptor() : STDIN_FILENO; }
  // If so, reading never waits for a writer.
  bool is_regular() const {
    return std::filesystem::is_regular_file(file_ ? file_->path() : "/dev/stdin");
  }
  LineReader lines() const { return {descriptor(), label()}; }
  std::string label() const { return file_ ? label_of(file_->path()) : "standard input"; }

 private:
  std::optional<File> file_;
};

}  // namespace plybase
