// The verdict on one pair of rows, and on many.
#pragma once

#include "evaluate/compare_readings.hpp"
#include "model/error.hpp"

namespace cuassay::compare {

/// From the most alarming to the least.
enum class Change : std::uint8_t { broken, worse, removed, unclear, better, added, same };

} // namespace cuassay::compare

template <>
inline constexpr auto cuassay::enum_names<cuassay::compare::Change> =
    cuassay::names("broken", "worse", "removed", "unclear", "better", "added", "same");

namespace cuassay::compare {

inline constexpr double default_threshold = 0.03;
/// Seconds by which one kernel's time can differ between processes, whatever its intervals say.
inline constexpr double process_noise = 1e-6;

struct Finding {
  const RowReading* before = nullptr; ///< The old row, or the median lane's. One may be absent.
  const RowReading* after = nullptr;
  Change verdict = Change::same;
  std::string note;

  /// The row that the finding is named after: the new one, if that has a point.
  [[nodiscard]] const RowReading& subject() const {
    return before != nullptr && (after == nullptr || after->point.empty()) ? *before : *after;
  }
  /// Whether it keeps the comparison from passing.
  [[nodiscard]] bool is_alarm() const { return verdict <= Change::removed; }
  /// after / before - 1.
  [[nodiscard]] std::optional<double> change() const;
  /// The change, signed so that above zero is worse; 0 if there is none.
  [[nodiscard]] double loss() const;
};

/// `threshold` is a fraction of the old value.
Finding judge(const RowReading* before, const RowReading* after, double threshold);

/// "wrong: element 3 is NaN"
std::string status_note(const RowReading& reading);

/// By verdict, and then from the greatest loss to the least.
bool is_more_alarming(const Finding& a, const Finding& b);

/// Counts findings into an exit code.
class Tally {
public:
  explicit Tally(std::span<const Finding> findings);

  [[nodiscard]] std::size_t count(Change verdict) const;
  [[nodiscard]] bool compared_any() const { return compared_any_; }
  [[nodiscard]] ExitCode exit_code() const;
  /// "1 worse, 11 same"
  [[nodiscard]] std::string text() const;

private:
  std::array<std::size_t, enum_names<Change>.size()> counts_{};
  bool compared_any_ = false;
};

} // namespace cuassay::compare
