#include "report/collect.hpp"
#include "cli/commands.hpp"
#include "model/format.hpp"
#include "model/readable.hpp"
#include "report/text_table.hpp"
#include "results/run_folders.hpp"
#include "system/file.hpp"

#include <cstdio>

namespace cuassay {

ExitCode collect_command(const CollectOptions& options) {
  const std::vector<StoredRun> runs = open_runs(options.folders);
  const CollectForm shape = options.long_form ? CollectForm::long_form : CollectForm::wide;
  if (options.output.empty() || options.output == "-") {
    collect(runs, shape, print);
    return ExitCode::success;
  }
  check_output(options.output, runs);
  AtomicFile file(options.output);
  const std::size_t rows = collect(runs, shape, [&](std::string_view bytes) { file.write(bytes); });
  file.commit();
  std::fputs(formatted("Wrote {} of {} to {}\n", counted(rows, "row"), counted(runs.size(), "run"),
                       printable(options.output))
                 .c_str(),
             stderr);
  return ExitCode::success;
}

} // namespace cuassay
