#include "report/step_files.hpp"

#include "report/csv.hpp"

namespace cuassay {

namespace {

/// The columns up to `device` identify a row.
constexpr std::size_t identity_size = static_cast<std::size_t>(Field::device) + 1;

fs::path csv_in(const fs::path& folder, const Step& step) {
  fs::create_directories(folder);
  return folder / (step.id + ".csv");
}

} // namespace

StepFiles::StepFiles(const fs::path& run_folder, const Step& step)
    : rows_(csv_in(run_folder, step)), samples_(csv_in(run_folder / "samples", step)) {
  rows_.write(csv_header(step.columns.all()));
  std::vector<Column> columns(field_columns().begin(), field_columns().begin() + identity_size);
  for (const char* name : {"repeat", "sample", "time", "baseline_time"}) {
    columns.push_back({.name = name});
  }
  samples_.write(csv_header(columns));
}

void StepFiles::add(const Row& row, std::span<const Record> records) {
  line_.clear();
  append_csv_line(line_, row.cells);
  rows_.write(line_);

  // One repeat's samples prove nothing if another repeat was wrong.
  if (!has_timings(row.status)) return;
  identity_.clear();
  append_csv_line(identity_, std::span(row.cells).first(identity_size));
  identity_.back() = ',';
  for (std::size_t i = 0; i < records.size(); ++i) add_samples(records[i], i + 1);
}

void StepFiles::add_samples(const Record& record, std::size_t repeat) {
  for (std::size_t i = 0; i < record.samples.size(); ++i) {
    const std::array<Value, 4> cells{
        static_cast<std::int64_t>(repeat), static_cast<std::int64_t>(i + 1), record.samples[i],
        i < record.baseline_samples.size() ? Value(record.baseline_samples[i]) : Value()};
    line_ = identity_;
    append_csv_line(line_, cells);
    samples_.write(line_);
  }
}

void StepFiles::commit() {
  rows_.commit();
  samples_.commit();
}

} // namespace cuassay
