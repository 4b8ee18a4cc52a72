#pragma once

#include "scenario/scenario.hpp"

#include <map>

namespace cuassay {

/// What is worth showing of a step whose rows stream past. Its size does not grow with the step's.
class StepDigest {
public:
  /// Rows with one status and one reason.
  struct Group {
    std::string reason;
    std::size_t count = 0;
    std::vector<Row> examples;
  };

  /// The groups of one status, in order of appearance.
  struct Reasons {
    std::vector<Group> groups;
    std::size_t others = 0; ///< Rows whose reasons found no room.
  };

  /// A step of at most `room` rows is shown whole.
  explicit StepDigest(const Step& step, std::size_t room = 40);
  void add(const Row& row);

  [[nodiscard]] const Step& step() const { return *step_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t timed() const { return timed_; }
  [[nodiscard]] std::size_t selected() const { return selected_; }
  [[nodiscard]] std::size_t unconverged() const { return unconverged_; }
  [[nodiscard]] std::size_t throttled() const { return throttled_; }
  [[nodiscard]] const std::map<Status, Reasons>& reasons() const { return reasons_; }

  /// Whether the column has two different values. Absent ones do not count.
  [[nodiscard]] bool varies(std::size_t column) const { return columns_[column].varies; }
  /// The column's first value that is not absent, if there is one.
  [[nodiscard]] const Value& first(std::size_t column) const { return columns_[column].first; }
  /// Whether every row with timings has this one value.
  [[nodiscard]] bool is_uniform(std::size_t column) const;

  /// By position: all of a short step; of a long one both ends, the fastest, the slowest, and
  /// the first that were selected or failed.
  [[nodiscard]] std::map<std::size_t, const Row*> excerpt() const;

private:
  struct Seen {
    Value first;
    bool varies = false;
    std::size_t count = 0;
  };
  struct Extreme {
    std::optional<double> time;
    std::size_t position = 0;
    Row row;
  };

  void note_values(const Row& row);
  void note_reason(const Row& row);
  void note_timings(const Row& row);

  const Step* step_;
  std::size_t room_;
  std::size_t size_ = 0, timed_ = 0, selected_ = 0, failed_ = 0, unconverged_ = 0, throttled_ = 0;
  std::vector<Seen> columns_;
  std::map<Status, Reasons> reasons_;
  std::vector<Row> head_, tail_; ///< The tail is a ring.
  std::map<std::size_t, Row> notable_;
  Extreme fastest_, slowest_;
};

/// Whether `select` chose the row. In a step without it, no row stands out.
bool is_chosen(const Step& step, const Row& row);
bool is_unconverged(const Step& step, const Row& row);
bool is_throttled(const Step& step, const Row& row);

/// The columns of the plugin's metrics, for tables that run out of room: those that can be better
/// or worse, then the phases, then the rest.
std::vector<std::size_t> metrics_by_interest(const Step& step);

/// "0.4%": half the width of the interval of the row's time. Empty if it has none.
std::string spread_text(const Step& step, const Row& row);

} // namespace cuassay
