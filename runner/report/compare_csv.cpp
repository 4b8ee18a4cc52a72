#include "report/compare_output.hpp"
#include "report/csv.hpp"
#include "report/merged_header.hpp"

namespace cuassay::compare {

namespace {

// Both lists follow the order of append_cells.
constexpr auto run_columns =
    names("metric", "unit", "old", "new", "change", "verdict", "note", "old_low", "old_high",
          "old_status", "old_point", "old_host", "old_device", "new_low", "new_high", "status",
          "point", "host", "device", "gpu_name", "pci_bus_id", "link");
constexpr auto lane_columns =
    names("metric", "unit", "median", "value", "change", "verdict", "note", "median_low",
          "median_high", "median_status", "median_point", "median_host", "median_device", "low",
          "high", "status", "point", "host", "device", "gpu_name", "pci_bus_id", "link");

Value cell(const std::optional<double>& number) { return number ? Value(*number) : Value(); }

Value figure_cell(const RowReading* reading) {
  return reading != nullptr && reading->figure ? Value(reading->figure->value) : Value();
}

void append_side(Values& cells, const RowReading* reading) {
  constexpr std::size_t columns = 6;
  if (reading == nullptr) {
    cells.resize(cells.size() + columns);
    return;
  }
  const MetricValue figure = reading->figure.value_or(MetricValue{});
  cells.insert(cells.end(),
               {cell(figure.low), cell(figure.high), std::string(name_of(reading->status)),
                reading->point, reading->location->host, reading->location->device});
}

void append_cells(Values& cells, const Finding& finding, const std::string& metric) {
  const Column* column = metric_column(*finding.subject().step, metric);
  cells.insert(cells.end(),
               {metric, column != nullptr ? column->unit : "", figure_cell(finding.before),
                figure_cell(finding.after), cell(finding.change()),
                std::string(name_of(finding.verdict)), finding.note});
  append_side(cells, finding.before);
  append_side(cells, finding.after);
  const Location& place = *finding.subject().location;
  cells.insert(cells.end(), {place.gpu_name, place.pci_bus_id, place.link});
}

} // namespace

std::string findings_csv(const ComparisonOutcome& outcome) {
  const auto& own = outcome.across ? lane_columns : run_columns;
  MergedHeader header(std::set<std::string>(own.begin(), own.end()));
  header.place_own("step");
  std::map<const Step*, std::vector<std::size_t>> positions;
  for (const Finding& finding : outcome.findings) {
    const Step& step = *finding.subject().step;
    const auto [entry, is_new] = positions.try_emplace(&step);
    for (std::size_t i = 0; is_new && i < step.plugin.parameters.size(); ++i) {
      entry->second.push_back(header.place(step.columns.all()[step.columns.parameter(i)]));
    }
  }
  const std::size_t leading = header.columns().size();
  for (const std::string_view name : own) header.place_own(name);

  std::string out = csv_header(header.columns());
  Values cells;
  for (const Finding& finding : outcome.findings) {
    const RowReading& subject = finding.subject();
    cells.assign(leading, Value());
    cells[0] = subject.step->id;
    const std::vector<std::size_t>& at = positions[subject.step];
    for (std::size_t i = 0; i < at.size(); ++i) cells[at[i]] = subject.parameters[i];
    append_cells(cells, finding, outcome.metric);
    append_typed_csv_line(out, cells);
  }
  return out;
}

} // namespace cuassay::compare
