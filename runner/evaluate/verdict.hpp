#pragma once

#include "model/error.hpp"
#include "scenario/scenario.hpp"

#include <map>

namespace cuassay {

/// Tallies a run's rows into its exit code.
class Verdict {
public:
  /// A profiler's failure fails the run whatever the rows say.
  Verdict(const Scenario& scenario, std::optional<std::string> profiler_failure)
      : gpu_optional_(scenario.gpu_optional), profiler_failure_(std::move(profiler_failure)) {}

  void add(const Step& step, const Row& row);

  [[nodiscard]] ExitCode exit_code() const;
  [[nodiscard]] std::size_t count(Status status) const;
  /// One line, such as "Failed: 10 ok, 2 wrong".
  [[nodiscard]] std::string summary() const;

  /// Whether this row fails the run.
  static bool fails(const Step& step, const Row& row);

private:
  [[nodiscard]] std::string_view shortfall() const;

  bool gpu_optional_;
  std::optional<std::string> profiler_failure_;
  std::array<std::size_t, enum_names<Status>.size()> counts_{};
  std::size_t failures_ = 0, without_gpu_ = 0, unevaluated_ = 0;
  /// For each step with `expect`, whether it has any row but tolerated holes.
  std::map<std::string, bool> is_tested_;
  /// For each step with `select` and an `ok` row, whether any such row has the column.
  std::map<std::string, bool> can_select_;
};

} // namespace cuassay
