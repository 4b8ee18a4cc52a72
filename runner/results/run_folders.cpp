#include "results/run_folders.hpp"

#include "model/error.hpp"
#include "model/format.hpp"
#include "system/file.hpp"

#include <algorithm>
#include <set>

namespace cuassay {

namespace {

bool is_run(const fs::path& folder) {
  std::error_code unreadable;
  return fs::exists(folder / "run.json", unreadable);
}

std::vector<fs::path> runs_in(const fs::path& folder) {
  if (is_run(folder)) return {folder};
  if (!fs::is_directory(folder)) {
    throw InputError(formatted("{}: {}", folder.string(),
                               fs::exists(folder) ? "this is a file; give the run's folder"
                                                  : "there is no such folder"));
  }
  std::vector<fs::path> found;
  for (fs::recursive_directory_iterator entry(folder); entry != fs::end(entry); ++entry) {
    if (!is_run(entry->path())) continue;
    found.push_back(entry->path());
    entry.disable_recursion_pending();
  }
  if (found.empty()) {
    throw InputError(
        formatted("{}: there is no run in this folder (a run has a run.json)", folder.string()));
  }
  std::ranges::sort(found);
  return found;
}

bool is_part_of(const StoredRun& run, const fs::path& file) {
  const fs::path inside = file.lexically_relative(fs::canonical(run.folder));
  const std::string top = inside.begin()->string();
  constexpr auto parts =
      names("run.json", "scenario.yaml", "run.log", "journal", "samples", "artifacts");
  return std::ranges::contains(parts, top) ||
         std::ranges::any_of(run.scenario.steps,
                             [&](const Step& step) { return top == step.id + ".csv"; });
}

} // namespace

std::vector<StoredRun> open_runs(const std::vector<std::string>& arguments) {
  std::vector<StoredRun> runs;
  std::set<fs::path> seen;
  try {
    for (const std::string& argument : arguments) {
      for (const fs::path& folder : runs_in(argument)) {
        if (seen.insert(fs::canonical(folder)).second) runs.push_back(open_run(folder));
      }
    }
  } catch (const fs::filesystem_error& error) {
    throw InputError(error.what());
  }
  return runs;
}

void check_output(const fs::path& output, const std::vector<StoredRun>& runs) {
  const auto refuse = [&](std::string_view cause) {
    throw InputError(formatted("cannot write {}: {}", output.string(), cause));
  };
  if (fs::is_directory(output)) refuse("it is a folder");
  if (fs::exists(output) && !fs::is_regular_file(output)) return;
  const fs::path file = fs::weakly_canonical(fs::absolute(output));
  if (!fs::is_directory(file.parent_path())) refuse("its folder does not exist");
  for (const StoredRun& run : runs) {
    if (is_part_of(run, file)) refuse("it is a part of the run " + run.folder.string());
  }
}

} // namespace cuassay
