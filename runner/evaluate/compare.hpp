#pragma once

#include "evaluate/compare_verdict.hpp"

namespace cuassay::compare {

struct PairingRules {
  double threshold = default_threshold;
  bool pooled = false; ///< A run is of shards, where a row's host and device are an accident.
};

/// Pairs the rows of two runs and judges each pair: by step, in the new run's order, and then the
/// old rows that are left. Every old row that has the metric, or is not ok, is in some finding.
std::vector<Finding> compare_runs(const Readings& before, const Readings& after,
                                  const PairingRules& rules);

} // namespace cuassay::compare
