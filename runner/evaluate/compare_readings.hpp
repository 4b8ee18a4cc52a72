// What a comparison keeps of each row.
#pragma once

#include "scenario/scenario.hpp"

#include <deque>
#include <map>
#include <memory>
#include <span>

namespace cuassay::compare {

/// One value of the metric being compared, and how far it can be trusted.
struct MetricValue {
  double value = 0;
  Better better = Better::lower;
  std::string_view unit;
  std::optional<double> low, high; ///< Both, or neither if the spread is unknown.
  /// The seconds that the value is proportional to, or for a rate inversely so. Empty if timing
  /// does not affect it.
  std::optional<double> duration;
  bool is_rate = false;
  bool repeated = false; ///< The interval covers the variation between processes.
  bool is_fixed = false; ///< It is not measured: a baseline's own speedup.

  bool operator==(const MetricValue&) const = default;
};

/// Where a row was measured.
struct Location {
  Value host, device;
  std::string gpu_name, gpu_uuid, pci_bus_id;
  std::string link; ///< Such as "PCIe 5 x8 of x16"; empty if unknown.
};

struct RowReading {
  const Step* step = nullptr;
  const Location* location = nullptr;
  std::string point; ///< Empty in the one row of a step that could not be planned.
  Values parameters;
  Status status = Status::missing;
  std::string reason;
  bool fails_run = false, for_want_of_gpu = false, throttled = false;
  std::string timing;
  std::optional<MetricValue> figure;
};

/// The rows of one or more runs, reduced to one metric. Their steps must outlive it.
class Readings {
public:
  explicit Readings(std::string metric) : metric_(std::move(metric)) {}

  /// `records` are those behind the row, one a repeat.
  void add(const Step& step, const Row& row, std::span<const Record> records);
  /// Sets the link of every location with this GPU.
  void set_link(const std::string& gpu_uuid, const std::string& link);

  [[nodiscard]] const std::deque<RowReading>& all() const { return readings_; }

private:
  const Location& locate(const Step& step, const Row& row);

  std::string metric_;
  std::deque<RowReading> readings_;
  std::map<std::pair<Value, Value>, std::unique_ptr<Location>> locations_;
};

/// Throws InputError unless some step has this column, as a number that can be better or worse.
void check_metric(const std::string& metric, const std::vector<const Scenario*>& scenarios);

/// The column that is compared, or none if the step lacks it.
const Column* metric_column(const Step& step, std::string_view metric);

/// Appends a value such that equal numbers, of either type, and nothing else give equal keys.
void append_key(std::string& key, const Value& value);

/// Orders readings from the best figure to the worst, and then those without one.
bool is_ahead(const RowReading* a, const RowReading* b);

/// "method=stream n=512": the parameters that the step varies.
std::string label(const RowReading& reading);

} // namespace cuassay::compare
