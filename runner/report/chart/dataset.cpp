#include "report/chart/dataset.hpp"

#include "evaluate/labels.hpp"
#include "model/format.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <utility>

namespace cuassay {

namespace {

constexpr double no_value = std::numeric_limits<double>::quiet_NaN();
constexpr std::size_t first_parameter = 2;
constexpr std::size_t subject_length = 82; // About what fits across a chart.

template <class Item>
std::size_t position_of(const std::vector<Item>& items, std::string_view name,
                        std::size_t from = 0) {
  while (from < items.size() && items[from].column.name != name) ++from;
  return from;
}

} // namespace

bool Factor::is_numeric() const {
  return std::ranges::all_of(levels, [](const Value& v) { return as_number(v).has_value(); });
}

Dataset::Dataset()
    : factors_{{.column = {.name = "run"}}, {.column = {.name = "lane"}}},
      codes_of_(first_parameter) {}

void Dataset::begin(const Step& step, std::string run, std::string folder) {
  if (size_ == 0) hints_ = step.chart;
  step_ = step.id;
  run_ = std::move(run);
  folder_ = std::move(folder);
  timeline_ = step.plugin.timeline;
  artifacts_cell_ = step.columns.at(Field::artifacts);
  gpu_cell_ = step.columns.at(Field::gpu_name);
  factor_cells_.assign(factors_.size(), std::nullopt);
  outcome_cells_.assign(outcomes_.size(), std::nullopt);

  const auto bind_parameter = [&](std::size_t index) {
    bind_factor(step, step.columns.parameter(index), is_incidental(step, index));
  };
  for (const std::size_t index : step.varied) bind_parameter(index);
  for (std::size_t index = 0; index < step.plugin.parameters.size(); ++index) bind_parameter(index);
  for (const std::string& name : {hints_.x, hints_.series}) {
    const auto cell = step.columns.find(name);
    if (cell && name != "run") bind_factor(step, *cell, false);
  }

  for (const std::string& name : std::vector<std::string>{"time", "speedup", hints_.y}) {
    for (const char* suffix : {"", "_low", "_high"}) bind_outcome(step, name + suffix);
  }
  for (const char* name : {"bandwidth", "flops"}) bind_outcome(step, name);
  for (const Metric& metric : step.plugin.metrics) {
    if (!metric.is_phase) continue;
    bind_outcome(step, metric.name);
    if (!std::ranges::contains(phases_, metric.name)) phases_.push_back(metric.name);
  }
}

void Dataset::bind_factor(const Step& step, std::size_t cell, bool chosen) {
  const Column& column = step.columns.all()[cell];
  const std::size_t position = position_of(factors_, column.name, first_parameter);
  if (position == factors_.size()) {
    factors_.push_back({.column = column, .chosen = chosen});
    codes_of_.emplace_back();
    factor_cells_.emplace_back();
    for (std::uint32_t row = 0; row < size_; ++row) append(position, {});
  }
  factor_cells_[position] = cell;
}

void Dataset::bind_outcome(const Step& step, const std::string& name) {
  const auto cell = step.columns.find(name);
  if (!cell) return;
  const std::size_t position = position_of(outcomes_, name);
  if (position == outcomes_.size()) {
    outcomes_.push_back({step.columns.all()[*cell], std::vector<double>(size_, no_value)});
    outcome_cells_.emplace_back();
  }
  outcome_cells_[position] = cell;
}

void Dataset::append(std::size_t factor, const Value& value) {
  Factor& to = factors_[factor];
  if (!to.codes.empty() && to.levels[to.codes.back()] == value) {
    to.codes.push_back(to.codes.back());
    return;
  }
  const auto [entry, is_new] = codes_of_[factor].try_emplace(value, to.levels.size());
  if (is_new) to.levels.push_back(value);
  to.codes.push_back(entry->second);
}

void Dataset::add(const Row& row, const std::string& lane) {
  static const Value absent;
  const auto cell = [&](std::optional<std::size_t> at) -> const Value& {
    return at ? row.cells[*at] : absent;
  };
  append(0, run_);
  append(1, lane.empty() ? absent : Value(lane));
  for (std::size_t i = first_parameter; i < factors_.size(); ++i) append(i, cell(factor_cells_[i]));
  for (std::size_t i = 0; i < outcomes_.size(); ++i) {
    outcomes_[i].values.push_back(as_number(cell(outcome_cells_[i])).value_or(no_value));
  }
  const auto* artifacts = std::get_if<std::string>(&row.cells[artifacts_cell_]);
  if (!timeline_.empty() && artifacts && !artifacts->empty()) {
    timelines_[size_] = formatted("{}/{}/{}", folder_, *artifacts, timeline_);
  }
  const auto* gpu = std::get_if<std::string>(&row.cells[gpu_cell_]);
  if (gpu && !gpu->empty()) gpus_.insert(*gpu);
  ++size_;
}

std::string Dataset::subject() const {
  std::string text = gpus_.empty() ? step_ : formatted("{} on {}", step_, joined(gpus_));
  std::string_view before = " with ";
  for (const Factor& factor : factors_) {
    if (factor.column.role != Role::parameter || factor.levels.size() != 1) continue;
    if (to_text(factor.levels[0]).empty()) continue;
    const std::string label = assignment_label(factor.column, factor.levels[0]);
    if (text.size() + label.size() > subject_length) return text.append(before).append("...");
    text.append(std::exchange(before, ", ")).append(label);
  }
  return text;
}

const Factor* Dataset::factor(std::string_view name) const {
  if (name == "run") return &run();
  const std::size_t position = position_of(factors_, name, first_parameter);
  return position < factors_.size() ? &factors_[position] : nullptr;
}

const Measured* Dataset::outcome(std::string_view name) const {
  const std::size_t position = position_of(outcomes_, name);
  if (position == outcomes_.size()) return nullptr;
  const Measured& found = outcomes_[position];
  return std::ranges::all_of(found.values, [](double v) { return std::isnan(v); }) ? nullptr
                                                                                   : &found;
}

std::vector<const Measured*> Dataset::phases() const {
  std::vector<const Measured*> found;
  for (const std::string& name : phases_) {
    if (const Measured* phase = outcome(name)) found.push_back(phase);
  }
  return found;
}

RowSet rows_with(const Measured& outcome) {
  RowSet rows;
  for (std::uint32_t row = 0; row < outcome.values.size(); ++row) {
    if (!std::isnan(outcome.values[row])) rows.push_back(row);
  }
  return rows;
}

std::vector<RowSet> group_by(const Factors& factors, const RowSet& rows) {
  std::vector<std::uint32_t> group(rows.size());
  for (const Factor* factor : factors) {
    std::unordered_map<std::uint64_t, std::uint32_t> refined;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const std::uint64_t pair = std::uint64_t{group[i]} << 32U | factor->codes[rows[i]];
      group[i] = refined.try_emplace(pair, refined.size()).first->second;
    }
  }
  std::vector<RowSet> groups;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (group[i] == groups.size()) groups.emplace_back();
    groups[group[i]].push_back(rows[i]);
  }
  return groups;
}

Values levels_among(const Factor& factor, const RowSet& rows) {
  std::vector<bool> seen(factor.levels.size());
  for (const std::uint32_t row : rows) seen[factor.codes[row]] = true;
  Values levels;
  for (std::size_t code = 0; code < seen.size(); ++code) {
    if (seen[code]) levels.push_back(factor.levels[code]);
  }
  if (factor.is_numeric()) std::ranges::sort(levels, {}, as_number);
  return levels;
}

std::string label_of(const Factors& factors, std::uint32_t row) {
  std::vector<std::string> parts;
  for (const Factor* factor : factors) {
    const Value& value = factor->at(row);
    if (is_absent(value)) continue;
    const auto* text = std::get_if<std::string>(&value);
    parts.push_back(text && !text->empty() ? *text : assignment_label(factor->column, value));
  }
  return joined(parts);
}

std::string names_of(const Factors& factors) {
  std::vector<std::string> parts;
  for (const Factor* factor : factors) parts.push_back(factor->column.name);
  return joined(parts);
}

} // namespace cuassay
