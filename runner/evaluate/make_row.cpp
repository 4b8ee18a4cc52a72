#include "evaluate/make_row.hpp"

#include "journal/run_folder.hpp"
#include "model/format.hpp"
#include "model/remarks.hpp"
#include "stats/estimate.hpp"

#include <algorithm>

namespace cuassay {

namespace {

using Records = std::span<const Record>;

class Cells {
public:
  Cells(const Columns& columns, Values& cells) : columns_(columns), cells_(cells) {}

  Value& operator[](Field field) const { return cells_[columns_.at(field)]; }

  /// For a time or a ratio of times, which cannot be negative.
  void set(Field middle, Field low, Field high, const Estimate& estimate) const {
    (*this)[middle] = estimate.median;
    if (!estimate.interval) return;
    (*this)[low] = std::max(estimate.interval->low, 0.0);
    (*this)[high] = estimate.interval->high;
  }

private:
  const Columns& columns_;
  Values& cells_;
};

double median_of(Records records, double Record::* member) {
  std::vector<double> values(records.size());
  std::ranges::transform(records, values.begin(), member);
  return median(values);
}

Value median_metric(Records records, std::size_t index) {
  Values values = metric_values(records, index);
  return values.empty() ? Value{} : median(std::move(values));
}

bool is_paired(const Record& record) { return !record.baseline_samples.empty(); }

/// The cause of a failure, or else each remark that a repeat made.
std::string reason_of(Records records) {
  const Record& last = records.back();
  if (!has_timings(last.status)) return last.reason;
  std::vector<std::string_view> remarks;
  for (const Record& record : records) {
    if (!record.reason.empty() && !std::ranges::contains(remarks, record.reason)) {
      remarks.emplace_back(record.reason);
    }
  }
  if (std::ranges::count(records, last.timing, &Record::timing) < std::ssize(records)) {
    remarks.emplace_back("its repeats were timed in different ways");
  }
  if (std::ranges::any_of(records, is_paired) &&
      std::ranges::any_of(records, &Record::lacked_baseline)) {
    remarks.emplace_back("no speedup: its baseline did not pass every repeat");
  }
  return joined(remarks, "; ");
}

void add_timings(const Cells& cells, Records records, bool is_baseline) {
  std::vector<Estimate> times;
  std::vector<Estimate> speedups;
  std::int64_t samples = 0;
  std::int64_t throttled = 0;
  TimingKind timing = TimingKind::gated;
  // A speedup from only some repeats would have too narrow an interval, and disagree with `time`.
  const bool is_always_paired = std::ranges::all_of(records, is_paired);
  for (const Record& record : records) {
    times.push_back(estimate_median(record.samples, record.tick));
    if (is_always_paired) {
      speedups.push_back(estimate_speedup(record.baseline_samples, record.samples, record.tick));
    }
    samples += std::ssize(record.samples);
    throttled += record.throttled;
    timing = std::max(timing, record.timing); // The least exact of them.
  }
  const double tick = records.front().tick;
  const Estimate time = combine_repeats(times, tick);
  cells.set(Field::time, Field::time_low, Field::time_high, time);
  if (is_baseline) speedups = {{1, Interval{1, 1}}};
  if (!speedups.empty()) {
    cells.set(Field::speedup, Field::speedup_low, Field::speedup_high,
              combine_repeats(speedups, speedups.front().median * tick / time.median));
  }
  const auto set_rate = [&](Field field, double Record::* work) {
    if (const double done = median_of(records, work); done > 0) cells[field] = done / time.median;
  };
  set_rate(Field::bandwidth, &Record::bytes);
  set_rate(Field::flops, &Record::operations);
  cells[Field::first_time] = median_of(records, &Record::first_time);
  cells[Field::setup_time] = median_of(records, &Record::setup_time);
  cells[Field::verify_time] = median_of(records, &Record::verify_time);
  cells[Field::samples] = samples;
  cells[Field::throttled] = throttled;
  cells[Field::converged] = std::ranges::all_of(records, &Record::converged);
  cells[Field::timing] = std::string(name_of(timing));
}

} // namespace

Values metric_values(Records records, std::size_t index) {
  Values values;
  for (const Record& record : records) {
    if (index < record.metrics.size() && !is_absent(record.metrics[index])) {
      values.push_back(record.metrics[index]);
    }
  }
  return values;
}

Row make_row(const Step& step, const RowSource& source) {
  const Record& last = source.records.back();
  Row row{Values(step.columns.all().size()), last.status, last.for_want_of_gpu};
  const Cells cells(step.columns, row.cells);
  cells[Field::run] = std::string(source.run);
  cells[Field::step] = step.id;
  cells[Field::host] = source.origin.host;
  if (const std::optional<Device>& device = source.origin.device) {
    cells[Field::device] = std::int64_t{device->index};
    cells[Field::gpu_name] = device->name;
    cells[Field::gpu_uuid] = device->uuid;
    cells[Field::pci_bus_id] = device->pci_bus_id;
  }
  cells[Field::status] = std::string(name_of(last.status));
  if (const std::string reason = reason_of(source.records); !reason.empty()) {
    cells[Field::reason] = reason;
  }
  if (!source.point) return row;

  const PointId id = point_id(step.plugin, *source.point);
  cells[Field::point] = to_text(id);
  std::ranges::copy(*source.point, &row.cells[step.columns.parameter(0)]);
  if (!has_timings(last.status)) return row;

  add_timings(cells, source.records, source.is_baseline);
  for (std::size_t i = 0; i < step.plugin.metrics.size(); ++i) {
    row.cells[step.columns.metric(i)] = median_metric(source.records, i);
  }
  if (last.has_artifacts)
    cells[Field::artifacts] = artifact_folder(step.id, id, source.origin.lane);
  return row;
}

void add_remark(const Step& step, Row& row, const std::string& remark) {
  Value& reason = row.cells[step.columns.at(Field::reason)];
  reason = joined_remarks({remark, to_text(reason)});
}

} // namespace cuassay
