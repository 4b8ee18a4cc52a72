#include "journal/profiler_failures.hpp"

#include "model/format.hpp"

#include <set>

namespace cuassay {

namespace {

fs::path failures_folder(const fs::path& folder) { return folder / "journal" / "profiler"; }

fs::path failure_file(const fs::path& folder, std::string_view step, LaneId lane) {
  return failures_folder(folder) / formatted("{}-{}-{}.txt", step, lane.site, lane.slot);
}

} // namespace

void record_profiler_failure(const fs::path& folder, std::string_view step, LaneId lane,
                             std::string_view cause) {
  fs::create_directories(failures_folder(folder));
  AtomicFile file(failure_file(folder, step, lane));
  file.write(cause);
  file.commit_if_new();
}

std::optional<std::string> profiler_failure(const fs::path& folder, std::string_view step,
                                            LaneId lane) {
  const fs::path file = failure_file(folder, step, lane);
  return fs::exists(file) ? std::optional(read_file(file)) : std::nullopt;
}

std::optional<std::string> any_profiler_failure(const fs::path& folder) {
  if (!fs::exists(failures_folder(folder))) return std::nullopt;
  std::set<fs::path> files;
  for (const fs::path& file : fs::directory_iterator(failures_folder(folder))) {
    if (file.extension() == ".txt") files.insert(file);
  }
  return files.empty() ? std::nullopt : std::optional(read_file(*files.begin()));
}

} // namespace cuassay
