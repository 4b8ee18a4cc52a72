#include "report/run_summary.hpp"

#include "journal/profiler_failures.hpp"
#include "report/run_text.hpp"
#include "report/step_files.hpp"
#include "results/rows.hpp"

namespace cuassay {

RunSummary write_results(const StoredRun& run) {
  Verdict verdict(run.scenario, any_profiler_failure(run.folder));
  RunText text;
  std::optional<StepFiles> files;
  std::optional<StepDigest> digest;
  auto next_step = run.scenario.steps.begin();

  const auto advance = [&] {
    if (files) {
      files->commit();
      text.add(*digest);
    }
    files.reset();
    if (next_step == run.scenario.steps.end()) return;
    files.emplace(run.folder, *next_step);
    digest.emplace(*next_step++);
  };

  advance();
  for_each_row(run, [&](const Step& step, const Row& row, std::span<const Record> records) {
    // A step with no rows still gets its files.
    while (files && digest->step().id != step.id) advance();
    files.value().add(row, records);
    digest->add(row);
    verdict.add(step, row);
  });
  while (files) advance();
  return {verdict, text.text()};
}

} // namespace cuassay
