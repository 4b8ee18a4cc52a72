#pragma once

#include "evaluate/compare_readings.hpp"
#include "evaluate/verdict.hpp"
#include "report/chart/dataset.hpp"
#include "report/step_digest.hpp"
#include "results/stored_run.hpp"

#include <deque>

namespace cuassay {

struct RunEntry {
  const StoredRun* run;
  std::string label; ///< The shortest end of its folder's path that tells it from the others.
  Verdict verdict;
};

/// One step of one run.
struct StepEntry {
  std::size_t run; ///< A position in ReportContents::runs.
  StepDigest digest;
};

/// The steps that have one id and one plugin, whichever runs they are in.
struct Section {
  std::string anchor; ///< The id, made unique; safe in a file's name.
  std::vector<StepEntry> entries;
  Dataset data;

  [[nodiscard]] const Step& step() const { return entries.front().digest.step(); }
};

/// All that a report shows. It points into the runs.
struct ReportContents {
  std::vector<RunEntry> runs;
  std::deque<Section> sections;
  compare::Readings times{"time"}; ///< Empty unless there are lanes to rank.
};

ReportContents gather_contents(const std::vector<StoredRun>& runs);

} // namespace cuassay
