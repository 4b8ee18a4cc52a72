#pragma once

#include "model/value.hpp"

namespace cuassay {

enum class Status : std::uint8_t {
  ok,
  unmet,
  wrong,
  error,
  crashed,
  timeout,
  blocked,
  missing,
  skipped
};
template <>
inline constexpr auto enum_names<Status> =
    names("ok", "unmet", "wrong", "error", "crashed", "timeout", "blocked", "missing", "skipped");

inline bool has_timings(Status status) { return status == Status::ok || status == Status::unmet; }
inline bool is_failure(Status status) { return status != Status::ok && status != Status::skipped; }
inline bool lost_its_worker(Status status) {
  return status == Status::crashed || status == Status::timeout;
}

enum class TimingKind : std::uint8_t { gated, ungated, wall };
template <>
inline constexpr auto enum_names<TimingKind> = names("gated", "ungated", "wall");

/// A metric whose value is the median of what `after_sample` recorded.
struct SampledMetric {
  std::uint32_t index = 0;
  std::optional<double> low, high; ///< Where the median may lie. Absent with too few values.
};

/// What one worker found out about one point. Unless it is `ok`, only the first three fields
/// hold anything. Times are in seconds.
struct Record {
  Status status = Status::ok;
  std::string reason;
  bool for_want_of_gpu = false; ///< Why it was skipped.

  std::vector<double> samples;          ///< In the order taken.
  std::vector<double> baseline_samples; ///< One for each sample, or none.
  bool lacked_baseline = false;         ///< Measured alone, since its baseline had not passed.
  double tick = 0;                      ///< The timer's resolution.
  TimingKind timing = TimingKind::wall;
  bool converged = false;
  std::uint32_t throttled = 0;
  double first_time = 0, setup_time = 0, verify_time = 0;
  double bytes = 0, operations = 0;
  Values metrics; ///< In declared order.
  std::vector<SampledMetric> sampled_metrics;
  bool has_artifacts = false;
};

} // namespace cuassay
