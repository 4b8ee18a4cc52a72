#pragma once

#include "evaluate/compare_verdict.hpp"

namespace cuassay::compare {

struct PairingRules {
  double threshold = default_threshold;
  /// Whether a row's host and device mean anything. In a run of shards they are an accident.
  bool by_location = true;
};

/// Pairs the rows of two runs and judges each pair: by step, in the new run's order, and then the
/// old rows that are left. Every old row that has the metric, or is not ok, is in some finding.
std::vector<Finding> compare_runs(const Readings& before, const Readings& after,
                                  const PairingRules& rules);

} // namespace cuassay::compare
