#include "report/collect.hpp"

#include "report/csv.hpp"
#include "report/merged_header.hpp"
#include "results/environment.hpp"
#include "results/rows.hpp"

#include <cmath>

namespace cuassay {

namespace {

constexpr std::size_t chunk_size = std::size_t{64} << 10U;
constexpr auto provenance = names("scenario", "plugin", "started", "driver", "folder");
constexpr auto long_columns = names("metric", "value", "unit", "text");

/// Whether the long form gives the column rows of its own.
bool is_measurement(const Column& column) {
  return column.role == Role::metric || (column.role == Role::field && column.type == Type::real);
}

std::string column_name(const Variable& variable) { return "vars." + variable.name; }

MergedHeader merged_header(const std::vector<StoredRun>& runs, CollectForm shape) {
  // The same names are reserved in both shapes, so that a parameter has one name in both.
  std::set<std::string> reserved(provenance.begin(), provenance.end());
  for (const std::string_view name : long_columns) reserved.emplace(name);
  MergedHeader header(std::move(reserved));

  const auto place = [&](const Column& column) {
    if (shape == CollectForm::wide || !is_measurement(column)) header.place(column);
  };
  const auto place_all = [&](Role role) {
    for (const StoredRun& run : runs) {
      for (const Step& step : run.scenario.steps) {
        for (const Column& column : step.columns.all()) {
          if (column.role == role) place(column);
        }
      }
    }
  };
  for (std::size_t i = 0; i < field_columns().size(); ++i) {
    if (Field(i) == Field::status) place_all(Role::parameter);
    if (Field(i) == Field::first_time) place_all(Role::metric);
    if (Field(i) == Field::samples && shape == CollectForm::long_form) {
      for (const std::string_view name : long_columns) header.place_own(name);
    }
    place(field_columns()[i]);
  }
  for (const std::string_view name : provenance) header.place_own(name);
  for (const StoredRun& run : runs) {
    for (const Variable& variable : run.scenario.vars) header.place_own(column_name(variable));
  }
  return header;
}

/// Turns the rows of one step of one run into lines.
class StepLines {
public:
  StepLines(const StoredRun& run, const Step& step, CollectForm shape, MergedHeader& header)
      : run_(&run), step_(&step), cells_(header.columns().size()),
        driver_(header.place_own("driver")) {
    cells_[header.place_own("scenario")] = run.scenario.name;
    cells_[header.place_own("plugin")] = step.plugin.name;
    cells_[header.place_own("started")] = run.manifest.started;
    cells_[header.place_own("folder")] = run.folder.string();
    for (const Variable& variable : run.scenario.vars) {
      cells_[header.place_own(column_name(variable))] = variable.value;
    }
    if (shape == CollectForm::long_form) metric_ = header.place_own(long_columns.front());
    for (std::size_t i = 0; i < step.columns.all().size(); ++i) {
      const Column& column = step.columns.all()[i];
      if (metric_ && is_measurement(column)) {
        measurements_.push_back(i);
      } else {
        copies_.emplace_back(i, header.place(column));
      }
    }
  }

  [[nodiscard]] const Step& step() const { return *step_; }

  /// Returns the number of lines.
  std::size_t append(std::string& out, const Row& row) {
    for (const auto& [from, to] : copies_) cells_[to] = row.cells[from];
    const Machine* machine =
        machine_of(run_->manifest, to_text(row.cells[step_->columns.at(Field::host)]));
    cells_[driver_] = machine != nullptr ? Value(machine->driver) : Value();
    if (metric_) return append_long(out, row);
    append_typed_csv_line(out, cells_);
    return 1;
  }

private:
  std::size_t append_long(std::string& out, const Row& row) {
    std::size_t lines = 0;
    for (const std::size_t i : measurements_) {
      const Value& value = row.cells[i];
      // An empty `time` keeps a point that failed in the file.
      if (is_absent(value) && i != step_->columns.at(Field::time)) continue;
      const Column& column = step_->columns.all()[i];
      const std::optional<double> number = as_number(value);
      cells_[*metric_] = column.name;
      // The column is of reals, which hold an integer exactly only below 2^53.
      cells_[*metric_ + 1] = !number                      ? Value()
                             : std::abs(*number) < 0x1p53 ? Value(*number)
                                                          : value;
      cells_[*metric_ + 2] = column.unit;
      cells_[*metric_ + 3] = number ? Value() : value;
      append_typed_csv_line(out, cells_);
      ++lines;
    }
    return lines;
  }

  const StoredRun* run_;
  const Step* step_;
  Values cells_;
  std::size_t driver_;
  std::optional<std::size_t> metric_;                       ///< Where long_columns begin.
  std::vector<std::pair<std::size_t, std::size_t>> copies_; ///< From the row to the line.
  std::vector<std::size_t> measurements_;
};

} // namespace

std::size_t collect(const std::vector<StoredRun>& runs, CollectForm shape,
                    const std::function<void(std::string_view)>& write) {
  MergedHeader header = merged_header(runs, shape);
  std::string chunk = csv_header(header.columns());
  std::size_t count = 0;
  for (const StoredRun& run : runs) {
    std::optional<StepLines> lines;
    for_each_row(run, [&](const Step& step, const Row& row, std::span<const Record>) {
      if (!lines || &lines->step() != &step) lines.emplace(run, step, shape, header);
      count += lines->append(chunk, row);
      if (chunk.size() < chunk_size) return;
      write(chunk);
      chunk.clear();
    });
  }
  write(chunk);
  return count;
}

} // namespace cuassay
