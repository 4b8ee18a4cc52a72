#include "cli/commands.hpp"
#include "model/format.hpp"
#include "model/readable.hpp"
#include "report/html/page.hpp"
#include "report/text_table.hpp"
#include "results/run_folders.hpp"

#include <unistd.h>

#include <cstdio>

namespace cuassay {

namespace {

fs::path page_path(const ReportOptions& options, const std::vector<StoredRun>& runs) {
  fs::path page =
      options.output.empty() ? runs.front().folder / "report.html" : fs::path(options.output);
  if (page.extension() != ".html" && page.extension() != ".htm") {
    throw InputError(formatted("the report's name must end in .html: {}", page.string()));
  }
  check_output(page, runs);
  if (const fs::path folder = fs::absolute(page).parent_path(); ::access(folder.c_str(), W_OK)) {
    throw InputError(
        formatted("cannot write in {}; choose another place with -o FILE.html", folder.string()));
  }
  return page;
}

} // namespace

ExitCode report_command(const ReportOptions& options) {
  const std::vector<StoredRun> runs = open_runs(options.folders);
  const fs::path page = page_path(options, runs);
  Gallery gallery(page);
  write_file(page, report_page(gather_contents(runs), gallery));
  for (const std::string& warning : gallery.warnings()) {
    std::fprintf(stderr, "warning: %s\n", printable(warning).c_str());
  }
  print(
      formatted("Wrote {} with {}\n", printable(page.string()), counted(gallery.size(), "chart")));
  return ExitCode::success;
}

} // namespace cuassay
