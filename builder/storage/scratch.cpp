#include "builder/storage/scratch.h"

#include <unistd.h>

#include "base/errors.h"
#include "schema/hash.h"

namespace plybase {

Scratch::Scratch(const Path& output, std::string_view job, const std::optional<Path>& chosen,
                 const Cluster& cluster, const Workspace* workspace)
    : is_workspace_(!chosen && cluster.size() == 1), is_beside_output_(!chosen) {
  if (is_workspace_) {
    folder_ = workspace->folder();
    is_new_ = workspace->is_new();
    return;
  }
  // A chosen folder may serve the builds of several outputs.
  folder_ = chosen ? *chosen / fmt::format("plybase-{:016x}",
                                           hash_bytes(output.string(), hash_bytes(job)))
                   : Workspace::folder_for(output, job);
  if (cluster.size() > 1) folder_ += fmt::format("-rank-{}-of-{}", cluster.rank(), cluster.size());
  std::error_code failure;
  is_new_ = std::filesystem::create_directories(folder_, failure);
  if (failure) {
    throw SystemError(Remedy{"`scratch DIR` names a folder that can be written"},
                      "cannot write {}: {}", label_of(folder_.parent_path()), failure.message());
  }
}

void Scratch::remove() const {
  if (is_workspace_) return;
  std::filesystem::remove_all(folder_);
  // Fails, as it should, while other jobs or ranks have checkpoints there.
  if (is_beside_output_) rmdir(folder_.parent_path().c_str());
}

}  // namespace plybase
