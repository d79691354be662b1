#include "builder/storage/scratch.h"

#include <unistd.h>

#include "base/errors.h"
#include "schema/hash.h"

namespace plybase {

Scratch::Scratch(const Path& output, std::string_view job, const std::optional<Path>& chosen,
                 const Cluster& cluster, const Workspace* workspace)
    : is_workspace_(!chosen && cluster.size() == 1), is_beside_output_(!chosen) {
  // A chosen folder may serve the builds of several outputs.
  folder_ = stem_ = chosen ? *chosen / fmt::format("plybase-{:016x}",
                                                   hash_bytes(output.string(), hash_bytes(job)))
                           : Workspace::folder_for(output, job);
  if (is_workspace_) {
    is_new_ = workspace->is_new();
    return;
  }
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

// The ranks of one machine may all be at it, so what is gone already is no fault.
void Scratch::remove_with_earlier_runs() const {
  const std::string prefix = stem_.filename().string() + "-rank-";
  std::error_code ignored;
  const std::vector<Path> folders(std::filesystem::directory_iterator(stem_.parent_path(), ignored),
                                  {});
  for (const Path& folder : folders) {
    if (folder.filename().string().starts_with(prefix) || (folder == stem_ && !is_beside_output_))
      std::filesystem::remove_all(folder, ignored);
  }
  if (is_beside_output_) rmdir(stem_.parent_path().c_str());
}

}  // namespace plybase
