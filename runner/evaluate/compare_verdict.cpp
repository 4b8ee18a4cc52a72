#include "evaluate/compare_verdict.hpp"

#include "model/format.hpp"
#include "model/remarks.hpp"

#include <cmath>

namespace cuassay::compare {

namespace {

struct Ruling {
  Change verdict;
  std::string note;
};

bool has_figure(const RowReading* reading) { return reading != nullptr && reading->figure; }

bool is_within_process_noise(const MetricValue& before, const MetricValue& after) {
  if (!before.duration || !after.duration || (before.repeated && after.repeated)) return false;
  if (before.value == 0 || after.value == 0) {
    return std::abs(*after.duration - *before.duration) <= process_noise;
  }
  const double ratio = before.is_rate ? before.value / after.value : after.value / before.value;
  return std::abs(*before.duration * (ratio - 1)) <= process_noise;
}

Ruling rule_on_figures(const MetricValue& before, const MetricValue& after, double threshold) {
  if (before.unit != after.unit) {
    return {Change::removed, formatted("its unit was '{}', is '{}'", before.unit, after.unit)};
  }
  if (before == after) return {Change::same};
  if (!before.low || !after.low) return {Change::unclear, "too few samples"};
  const double margin = threshold * std::abs(before.value);
  if (std::abs(after.value - before.value) <= margin) {
    const double widest = std::max(*before.high - *before.low, *after.high - *after.low);
    if (widest / 2 <= margin) return {Change::same};
    return {Change::unclear, "intervals wider than the threshold"};
  }
  if (*after.low <= *before.high && *before.low <= *after.high) {
    return {Change::unclear, "intervals overlap"};
  }
  if (is_within_process_noise(before, after)) return {Change::unclear, "under 1 us; use repeats"};
  const bool rose = after.value > before.value;
  return {rose == (after.better == Better::higher) ? Change::better : Change::worse};
}

/// A row that never reported says nothing of whether its point worked.
bool is_known_to_fail(const RowReading& reading) {
  return is_failure(reading.status) && reading.status != Status::missing;
}

Ruling rule_on_pair(const RowReading& before, const RowReading& after, double threshold) {
  if (is_failure(after.status)) {
    const bool lost_timings = has_timings(before.status) && !has_timings(after.status);
    if (lost_timings || !is_known_to_fail(before)) return {Change::broken, status_note(after)};
  }
  if (before.figure && after.figure) {
    return rule_on_figures(*before.figure, *after.figure, threshold);
  }
  if (has_timings(after.status)) {
    if (before.figure) return {Change::removed, "the metric has no value"};
    if (has_timings(before.status)) return {after.figure ? Change::added : Change::same};
    return {is_known_to_fail(before) ? Change::better : Change::added,
            formatted("was {}", name_of(before.status))};
  }
  const bool vanished =
      is_failure(before.status) ? !is_known_to_fail(after) : before.status != after.status;
  return {vanished ? Change::removed : Change::same, status_note(after)};
}

/// Without intervals no change is ever called, so such a pair cannot be what passes a gate.
bool could_differ(const Finding& finding) {
  if (!has_figure(finding.before) || !has_figure(finding.after)) return false;
  const MetricValue &before = *finding.before->figure, &after = *finding.after->figure;
  if (before.is_fixed && after.is_fixed) return false;
  return (before.low && after.low) || (before == after && finding.before != finding.after);
}

} // namespace

std::optional<double> Finding::change() const {
  if (!has_figure(before) || !has_figure(after) || before->figure->unit != after->figure->unit)
    return {};
  const double difference = after->figure->value - before->figure->value;
  const double fraction = difference == 0 ? 0 : difference / std::abs(before->figure->value);
  return std::isfinite(fraction) ? std::optional(fraction) : std::nullopt;
}

double Finding::loss() const {
  const std::optional<double> fraction = change();
  if (!fraction) return 0;
  return after->figure->better == Better::lower ? *fraction : -*fraction;
}

Finding judge(const RowReading* before, const RowReading* after, double threshold) {
  if (after == nullptr) return {before, after, Change::removed};
  if (before == nullptr) {
    return {before, after, after->fails_run ? Change::broken : Change::added,
            after->status == Status::ok ? "" : status_note(*after)};
  }
  auto [verdict, note] = rule_on_pair(*before, *after, threshold);
  if (before->figure && after->figure && verdict != Change::same) {
    if (before->timing != after->timing) {
      note =
          joined_remarks({note, formatted("timing was {}, is {}", before->timing, after->timing)});
    }
    if (after->throttled != before->throttled) {
      note = joined_remarks({note, after->throttled ? "throttled" : "was throttled"});
    }
  }
  return {before, after, verdict, std::move(note)};
}

std::string status_note(const RowReading& reading) {
  return formatted("{}{}{}", name_of(reading.status), reading.reason.empty() ? "" : ": ",
                   reading.reason);
}

bool is_more_alarming(const Finding& a, const Finding& b) {
  return a.verdict != b.verdict ? a.verdict < b.verdict : a.loss() > b.loss();
}

Tally::Tally(std::span<const Finding> findings) {
  for (const Finding& finding : findings) {
    ++counts_.at(static_cast<std::size_t>(finding.verdict));
    compared_any_ = compared_any_ || could_differ(finding);
  }
}

std::size_t Tally::count(Change verdict) const {
  return counts_.at(static_cast<std::size_t>(verdict));
}

ExitCode Tally::exit_code() const {
  if (count(Change::broken) + count(Change::worse) > 0) return ExitCode::failure;
  return count(Change::removed) > 0 || !compared_any_ ? ExitCode::inconclusive : ExitCode::success;
}

std::string Tally::text() const {
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < counts_.size(); ++i) {
    if (counts_[i] > 0) parts.push_back(formatted("{} {}", counts_[i], enum_names<Change>[i]));
  }
  return parts.empty() ? "no rows" : joined(parts);
}

} // namespace cuassay::compare
