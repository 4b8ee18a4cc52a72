#include "report/step_digest.hpp"

#include "evaluate/verdict.hpp"
#include "model/format.hpp"

#include <algorithm>

namespace cuassay {

namespace {

constexpr std::size_t tail_rows = 3, notable_rows = 8;
constexpr std::size_t groups_a_status = 8, examples_a_group = 3;

} // namespace

bool is_chosen(const Step& step, const Row& row) {
  return step.has_select && row.cells[step.columns.at(Field::selected)] == Value(true);
}

bool is_unconverged(const Step& step, const Row& row) {
  return row.cells[step.columns.at(Field::converged)] == Value(false);
}

bool is_throttled(const Step& step, const Row& row) {
  return as_number(row.cells[step.columns.at(Field::throttled)]) > 0;
}

std::vector<std::size_t> metrics_by_interest(const Step& step) {
  std::vector<std::size_t> columns;
  for (const int rank : {0, 1, 2}) {
    for (std::size_t i = 0; i < step.plugin.metrics.size(); ++i) {
      const Metric& metric = step.plugin.metrics[i];
      const int own = metric.is_phase ? 1 : metric.better == Better::neither ? 2 : 0;
      if (own == rank) columns.push_back(step.columns.metric(i));
    }
  }
  return columns;
}

std::string spread_text(const Step& step, const Row& row) {
  const auto number = [&](Field field) { return as_number(row.cells[step.columns.at(field)]); };
  const auto low = number(Field::time_low), high = number(Field::time_high);
  const double time = number(Field::time).value_or(0);
  if (!low || !high || time <= 0) return {};
  const double percent = (*high - *low) / 2 / time * 100;
  return formatted("{:.{}f}%", percent, percent < 0.095 ? 2 : percent < 9.95 ? 1 : 0);
}

StepDigest::StepDigest(const Step& step, std::size_t room)
    : step_(&step), room_(room), columns_(step.columns.all().size()), tail_(tail_rows) {}

void StepDigest::add(const Row& row) {
  note_values(row);
  note_reason(row);
  if (has_timings(row.status)) note_timings(row);
  if ((is_chosen(*step_, row) && ++selected_ <= notable_rows) ||
      (Verdict::fails(*step_, row) && ++failed_ <= notable_rows)) {
    notable_.emplace(size_, row);
  }
  if (size_ < room_) head_.push_back(row);
  tail_[size_ % tail_rows] = row;
  ++size_;
}

void StepDigest::note_values(const Row& row) {
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    Seen& seen = columns_[i];
    if (seen.varies || is_absent(row.cells[i])) continue;
    if (seen.count++ == 0) seen.first = row.cells[i];
    seen.varies = seen.first != row.cells[i];
  }
}

void StepDigest::note_reason(const Row& row) {
  const auto* text = std::get_if<std::string>(&row.cells[step_->columns.at(Field::reason)]);
  const std::string_view reason = text != nullptr ? std::string_view(*text) : "";
  if (row.status == Status::ok && reason.empty()) return;
  auto& [groups, others] = reasons_[row.status];
  auto group = std::ranges::find(groups, reason, &Group::reason);
  if (group == groups.end()) {
    if (groups.size() == groups_a_status) {
      ++others;
      return;
    }
    group = groups.insert(group, {.reason = std::string(reason)});
  }
  if (++group->count <= examples_a_group) group->examples.push_back(row);
}

void StepDigest::note_timings(const Row& row) {
  ++timed_;
  if (is_unconverged(*step_, row)) ++unconverged_;
  if (is_throttled(*step_, row)) ++throttled_;
  const std::optional<double> time = as_number(row.cells[step_->columns.at(Field::time)]);
  const auto keep = [&](Extreme& extreme) {
    extreme.time = time;
    extreme.position = size_;
    extreme.row = row;
  };
  if (!fastest_.time || time < fastest_.time) keep(fastest_);
  if (time > slowest_.time) keep(slowest_);
}

bool StepDigest::is_uniform(std::size_t column) const {
  return !varies(column) && columns_[column].count >= timed_;
}

std::map<std::size_t, const Row*> StepDigest::excerpt() const {
  std::map<std::size_t, const Row*> rows;
  const bool whole = size_ <= room_;
  for (std::size_t i = 0; i < (whole ? size_ : room_ / 4); ++i) rows[i] = &head_[i];
  if (whole) return rows;
  for (std::size_t i = size_ - tail_rows; i < size_; ++i) rows[i] = &tail_[i % tail_rows];
  for (const auto& [position, row] : notable_) rows[position] = &row;
  for (const Extreme* extreme : {&fastest_, &slowest_}) {
    if (extreme->time) rows[extreme->position] = &extreme->row;
  }
  return rows;
}

} // namespace cuassay
