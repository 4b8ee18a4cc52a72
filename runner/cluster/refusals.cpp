#include "cluster/refusals.hpp"

#include "cluster/slurm.hpp"
#include "model/format.hpp"
#include "model/point.hpp"

#include <algorithm>

namespace cuassay {

namespace {

fs::path refusals_folder(const fs::path& run_folder) { return jobs_folder(run_folder) / "refused"; }

} // namespace

void leave_refusal(const fs::path& run_folder, const std::string& reason) {
  fs::create_directories(refusals_folder(run_folder));
  write_file(refusals_folder(run_folder) / formatted("{:016x}.txt", stable_hash(reason)), reason);
}

std::vector<std::string> read_refusals(const fs::path& run_folder) {
  std::vector<std::string> reasons;
  std::error_code absent;
  for (const fs::path& file : fs::directory_iterator(refusals_folder(run_folder), absent)) {
    if (file.extension() == ".txt") reasons.push_back(read_file(file));
  }
  std::ranges::sort(reasons);
  return reasons;
}

void clear_refusals(const fs::path& run_folder) { fs::remove_all(refusals_folder(run_folder)); }

} // namespace cuassay
