// A comparison for terminals, spreadsheets and CI servers.
#pragma once

#include "evaluate/across.hpp"
#include "results/environment.hpp"

namespace cuassay::compare {

/// What was compared, and what came of it.
struct ComparisonOutcome {
  std::string metric;
  double threshold = default_threshold;
  bool across = false; ///< Lanes against their median, rather than new rows against old.
  std::span<const Finding> findings;
};

/// Two columns: each fact, and its old and new values. Empty if there is no change.
std::string environment_text(const std::vector<EnvironmentChange>& changes);

/// A table for each step. A long one keeps its most alarming rows.
std::string findings_text(const ComparisonOutcome& outcome);

/// The lanes in order, and the rows of those that stand out.
std::string ranking_text(const ComparisonOutcome& outcome, const Ranking& ranking);

/// One line, such as "Failed: 1 worse, 11 same (time, threshold 3%)".
std::string conclusion(const ComparisonOutcome& outcome);

/// "12.3 us", or the status of a row with no figure; empty for no row.
std::string figure_text(const RowReading* reading, std::string_view metric);

std::string findings_csv(const ComparisonOutcome& outcome);
std::string findings_junit(const ComparisonOutcome& outcome);

/// Successive findings of one step.
std::vector<std::span<const Finding>> by_step(std::span<const Finding> findings);

} // namespace cuassay::compare
