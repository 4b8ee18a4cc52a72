#include "cli/finish_run.hpp"

#include "execute/progress.hpp"
#include "model/format.hpp"
#include "model/readable.hpp"
#include "report/run_summary.hpp"
#include "report/text_table.hpp"
#include "system/interrupt.hpp"

namespace cuassay {

namespace {

ExitCode present_after(const StoredRun& run, const std::function<void()>& measure) {
  const auto stop = [&](const std::string& why, ExitCode code) {
    tell(why);
    tell("What was measured is kept. To go on: " + shell_text({"cuassay", "resume", run.folder}));
    return code;
  };
  try {
    measure();
    return present_results(run);
  } catch (const Interrupted&) {
    return stop("Interrupted.", ExitCode::interrupted);
  } catch (const InputError&) {
    throw;
  } catch (const std::exception& error) {
    return stop(formatted("error: {}", error.what()), ExitCode::failure);
  }
}

} // namespace

ExitCode present_results(const StoredRun& run) {
  const RunSummary summary = write_results(run);
  print(formatted("{}\n{}\nResults: {}\n", summary.tables, summary.verdict.summary(),
                  printable(run.folder.string())));
  return summary.verdict.exit_code();
}

ExitCode finish_run(StoredRun& run, const Assignment& assignment, MachineProbe& probe) {
  return present_after(run, [&] { execute(run, assignment, probe); });
}

ExitCode finish_run(const StoredRun& run) {
  return present_after(run, [] {});
}

} // namespace cuassay
