#pragma once

#include "evaluate/labels.hpp"
#include "evaluate/verdict.hpp"
#include "results/stored_run.hpp"

namespace cuassay {

struct RunSummary {
  Verdict verdict;
  std::string tables; ///< For a terminal: each step's results, and why rows are not ok.
};

/// One pass over the journal, in bounded memory, which replaces STEP.csv and samples/STEP.csv.
RunSummary write_results(const StoredRun& run);

} // namespace cuassay
