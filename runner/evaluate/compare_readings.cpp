#include "evaluate/compare_readings.hpp"

#include "evaluate/labels.hpp"
#include "evaluate/make_row.hpp"
#include "evaluate/verdict.hpp"
#include "model/format.hpp"
#include "model/names.hpp"
#include "stats/estimate.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

namespace cuassay::compare {

namespace {

bool is_comparable(const Column& column) {
  return is_numeric(column.type) && column.better != Better::neither;
}

std::optional<Interval> interval(const Step& step, const Row& row, Field low, Field high) {
  const auto from = as_number(row.cells[step.columns.at(low)]);
  const auto to = as_number(row.cells[step.columns.at(high)]);
  return from && to ? std::optional(Interval(*from, *to)) : std::nullopt;
}

std::optional<Interval> range_of_time(const Step& step, const Row& row,
                                      std::span<const Record> records) {
  if (const auto own = interval(step, row, Field::time_low, Field::time_high)) return own;
  return records.empty() ? std::nullopt : bounds_of_median(records.front().samples);
}

std::optional<Interval> range_of_speedup(const Step& step, const Row& row,
                                         std::span<const Record> records) {
  if (const auto own = interval(step, row, Field::speedup_low, Field::speedup_high)) return own;
  if (records.empty()) return {};
  return bounds_of_median(pair_ratios(records.front().baseline_samples, records.front().samples));
}

const SampledMetric* find_sampled(std::span<const Record> records, std::size_t metric) {
  for (const Record& record : records) {
    const auto found = std::ranges::find(record.sampled_metrics, metric, &SampledMetric::index);
    if (found != record.sampled_metrics.end()) return &*found;
  }
  return nullptr;
}

/// From the repeats that have a value, if there are several.
std::optional<Interval> range_of_sampled(const SampledMetric& metric,
                                         std::span<const Record> records) {
  std::vector<Estimate> repeats;
  for (const Value& value : metric_values(records, metric.index)) {
    if (const auto number = as_number(value)) repeats.push_back({*number});
  }
  if (repeats.size() > 1) return combine_repeats(repeats, 0).interval;
  return metric.low && metric.high ? std::optional(Interval(*metric.low, *metric.high))
                                   : std::nullopt;
}

/// Every kind among the repeats. The row names only the least exact.
std::string timing_of(std::span<const Record> records) {
  const std::set kinds(std::from_range, records | std::views::transform(&Record::timing));
  return joined(kinds | std::views::transform(name_of<TimingKind>), " and ");
}

/// The interval of a value that is proportional to the time, or inversely so.
std::optional<Interval> scaled(const MetricValue& figure, double time, const Interval& times) {
  if (time <= 0 || (figure.is_rate && times.low <= 0)) return {};
  const auto at = [&](double end) {
    return figure.value * (figure.is_rate ? time / end : end / time);
  };
  const auto [low, high] = std::minmax({at(times.low), at(times.high)});
  return Interval(low, high);
}

std::optional<MetricValue> figure_of(const Step& step, const Row& row,
                                     std::span<const Record> records, std::string_view metric) {
  const Column* column = metric_column(step, metric);
  if (column == nullptr) return {};
  const auto at = static_cast<std::size_t>(column - step.columns.all().data());
  const auto value = as_number(row.cells[at]);
  const auto time = as_number(row.cells[step.columns.at(Field::time)]);
  if (!value || !time) return {};

  const auto is = [&](Field field) { return at == step.columns.at(field); };
  MetricValue figure{.value = *value,
                     .better = column->better,
                     .unit = column->unit,
                     .duration = time,
                     .is_rate =
                         column->unit.ends_with("/s") || column->unit == "Hz" || is(Field::speedup),
                     .repeated = records.size() > 1};
  const auto own = index_named(step.plugin.metrics, metric);
  const bool is_time = column->unit == "s";
  const bool is_timed = is_time || figure.is_rate;
  if (!is_timed) figure.duration.reset();
  std::optional<Interval> range;
  if (const SampledMetric* sampled = own ? find_sampled(records, *own) : nullptr) {
    range = range_of_sampled(*sampled, records);
    if (is_time) figure.duration = value;
  } else if (!is_timed) {
    range = Interval(*value, *value);
  } else if (is(Field::speedup)) {
    range = range_of_speedup(step, row, records);
    figure.is_fixed = !records.empty() && records.front().baseline_samples.empty();
  } else if (is(Field::first_time) || is(Field::setup_time) || is(Field::verify_time)) {
    figure.duration = value; // Timed once, so with no known spread.
  } else if (const auto times = range_of_time(step, row, records); !times || is(Field::time)) {
    range = times;
  } else if (own && step.plugin.metrics[*own].is_phase) {
    // This part may hold all the variation of the whole.
    figure.duration = value;
    range = Interval(*value + times->low - *time, *value + times->high - *time);
  } else {
    range = scaled(figure, *time, *times);
  }
  if (range) {
    figure.low = range->low;
    figure.high = range->high;
  }
  return figure;
}

} // namespace

void Readings::add(const Step& step, const Row& row, std::span<const Record> records) {
  const auto cell = [&](Field field) -> const Value& { return row.cells[step.columns.at(field)]; };
  const auto parameters =
      std::span(row.cells).subspan(step.columns.parameter(0), step.plugin.parameters.size());
  readings_.push_back({.step = &step,
                       .location = &locate(step, row),
                       .point = to_text(cell(Field::point)),
                       .parameters = Values(parameters.begin(), parameters.end()),
                       .status = row.status,
                       .reason = to_text(cell(Field::reason)),
                       .fails_run = Verdict::fails(step, row),
                       .for_want_of_gpu = row.for_want_of_gpu,
                       .throttled = as_number(cell(Field::throttled)) > 0,
                       .timing = timing_of(records),
                       .figure = figure_of(step, row, records, metric_)});
}

const Location& Readings::locate(const Step& step, const Row& row) {
  const auto cell = [&](Field field) -> const Value& { return row.cells[step.columns.at(field)]; };
  const auto [entry, is_new] = locations_.try_emplace({cell(Field::host), cell(Field::device)});
  if (is_new)
    entry->second = std::make_unique<Location>(Location{entry->first.first, entry->first.second});
  Location& location = *entry->second;
  if (location.gpu_uuid.empty()) {
    location.gpu_name = to_text(cell(Field::gpu_name));
    location.gpu_uuid = to_text(cell(Field::gpu_uuid));
    location.pci_bus_id = to_text(cell(Field::pci_bus_id));
  }
  return location;
}

void Readings::set_link(const std::string& gpu_uuid, const std::string& link) {
  for (auto& [where, location] : locations_) {
    if (!gpu_uuid.empty() && location->gpu_uuid == gpu_uuid) location->link = link;
  }
}

const Column* metric_column(const Step& step, std::string_view metric) {
  const auto at = step.columns.find(metric);
  return at && is_comparable(step.columns.all()[*at]) ? &step.columns.all()[*at] : nullptr;
}

void check_metric(const std::string& metric, const std::vector<const Scenario*>& scenarios) {
  std::vector<std::string> candidates;
  bool exists = false;
  for (const Scenario* scenario : scenarios) {
    for (const Step& step : scenario->steps) {
      if (metric_column(step, metric) != nullptr) return;
      exists = exists || step.columns.find(metric);
      for (const Column& column : step.columns.all()) {
        if (is_comparable(column) && !std::ranges::contains(candidates, column.name)) {
          candidates.push_back(column.name);
        }
      }
    }
  }
  throw InputError(
      exists ? formatted("--metric: '{}' is not a number for which lower or higher is better; "
                         "these are: {}",
                         metric, joined(candidates))
             : formatted("--metric: no step has '{}'{}", metric, suggestion(metric, candidates)));
}

void append_key(std::string& key, const Value& value) {
  const auto* real = std::get_if<double>(&value);
  const bool whole = real != nullptr && std::abs(*real) < 0x1p63 && std::trunc(*real) == *real;
  const std::string text = whole ? to_text(static_cast<std::int64_t>(*real)) : to_text(value);
  key.append(std::to_string(text.size())).append(1, ':').append(text);
}

bool is_ahead(const RowReading* a, const RowReading* b) {
  if (!a->figure || !b->figure) return a->figure && !b->figure;
  return a->figure->better == Better::lower ? a->figure->value < b->figure->value
                                            : a->figure->value > b->figure->value;
}

std::string label(const RowReading& reading) {
  return point_label(*reading.step, reading.parameters);
}

} // namespace cuassay::compare
