#include "evaluate/verdict.hpp"

#include "model/format.hpp"
#include "model/readable.hpp"

#include <algorithm>
#include <functional>

namespace cuassay {

namespace {

bool is_tolerated(const Step& step, const Row& row) {
  return std::ranges::contains(step.tolerate, row.status);
}

bool holds_for_all(const std::map<std::string, bool>& steps) {
  return std::ranges::all_of(steps, [](const auto& step) { return step.second; });
}

} // namespace

bool Verdict::fails(const Step& step, const Row& row) {
  return is_failure(row.status) && !is_tolerated(step, row);
}

void Verdict::add(const Step& step, const Row& row) {
  ++counts_.at(static_cast<std::size_t>(row.status));
  if (fails(step, row)) ++failures_;
  if (step.has_select && row.status == Status::ok) {
    can_select_[step.id] |= !is_absent(row.cells[step.select.column]);
  }
  if (row.for_want_of_gpu) {
    ++without_gpu_;
  } else if (step.has_expectations) {
    const bool is_hole = !has_timings(row.status) && is_tolerated(step, row);
    if (row.expectation_unevaluated && !is_hole) ++unevaluated_;
    is_tested_[step.id] |= !is_hole;
  }
}

std::size_t Verdict::count(Status status) const {
  return counts_.at(static_cast<std::size_t>(status));
}

std::string_view Verdict::shortfall() const {
  if (without_gpu_ > 0 && !gpu_optional_) return "there is no usable GPU";
  if (unevaluated_ > 0 || !holds_for_all(is_tested_)) return "an expectation was never evaluated";
  if (!holds_for_all(can_select_)) return "a step selects on a column that is empty";
  const std::size_t rows = std::ranges::fold_left(counts_, 0UZ, std::plus{});
  const bool all_excused = rows > 0 && rows == without_gpu_;
  if (count(Status::ok) + count(Status::unmet) == 0 && !all_excused) return "nothing was measured";
  return {};
}

ExitCode Verdict::exit_code() const {
  if (failures_ > 0 || profiler_failure_) return ExitCode::failure;
  return shortfall().empty() ? ExitCode::success : ExitCode::inconclusive;
}

std::string Verdict::summary() const {
  std::vector<std::string> tallies;
  for (std::size_t i = 0; i < counts_.size(); ++i) {
    if (counts_[i] > 0) tallies.push_back(formatted("{} {}", counts_[i], enum_names<Status>[i]));
  }
  const std::string tally = tallies.empty() ? "no points" : joined(tallies);
  if (profiler_failure_) {
    return formatted("Failed, as {}: {}", printable(*profiler_failure_), tally);
  }
  switch (exit_code()) {
  case ExitCode::success: return "Passed: " + tally;
  case ExitCode::inconclusive: return formatted("Inconclusive, as {}: {}", shortfall(), tally);
  default: return "Failed: " + tally;
  }
}

} // namespace cuassay
