#include "model/row.hpp"

namespace cuassay {

namespace {

constexpr auto before_parameters = static_cast<std::size_t>(Field::status);
constexpr auto before_metrics = static_cast<std::size_t>(Field::first_time);

} // namespace

const std::vector<Column>& field_columns() {
  using enum Type;
  using Better::higher, Better::lower;
  static const std::vector<Column> columns{
      {"run", "Names the run", "", text},
      {"step", "The step's id", "", text},
      {"point", "A hash of the plugin and its parameters", "", text},
      {"host", "Where the point ran", "", text},
      {"device", "The GPU's number on that host", "", integer},
      {"status", "How the point ended", "", text},
      {"reason", "Why it is not ok, or a remark", "", text},
      {"selected", "Whether later steps see this row", "", boolean},
      {"time", "The median time of one run", "s", real, lower},
      {"time_low", "The low end of its 95% interval", "s", real, lower},
      {"time_high", "The high end of its 95% interval", "s", real, lower},
      {"speedup", "The baseline's time over this point's", "", real, higher},
      {"speedup_low", "The low end of its 95% interval", "", real, higher},
      {"speedup_high", "The high end of its 95% interval", "", real, higher},
      {"bandwidth", "Bytes moved over time", "B/s", real, higher},
      {"flops", "Operations over time", "FLOP/s", real, higher},
      {"first_time", "The first run's cost, by the wall clock", "s", real, lower},
      {"samples", "How many runs were timed", "", integer},
      {"converged", "Whether the precision was reached", "", boolean},
      {"throttled", "Samples taken at a lowered clock", "", integer, lower},
      {"timing", "gated, ungated or wall", "", text},
      {"setup_time", "The cost of setup", "s", real, lower},
      {"verify_time", "The cost of all verification", "s", real, lower},
      {"artifacts", "The folder of this point's files, within the run's", "", text},
      {"gpu_name", "The GPU's model", "", text},
      {"gpu_uuid", "The GPU's identity", "", text},
      {"pci_bus_id", "The GPU's PCI address", "", text},
  };
  return columns;
}

Columns::Columns(const Description& plugin)
    : parameters_(plugin.parameters.size()), metrics_(plugin.metrics.size()) {
  const auto fields = field_columns().begin();
  all_.assign(fields, fields + before_parameters);
  for (const Parameter& p : plugin.parameters) {
    all_.push_back({p.name, p.help, p.unit, p.type, Better::neither, Role::parameter});
  }
  all_.insert(all_.end(), fields + before_parameters, fields + before_metrics);
  for (const Metric& m : plugin.metrics) {
    all_.push_back({m.name, m.help, m.unit, m.type, m.better, Role::metric});
  }
  all_.insert(all_.end(), fields + before_metrics, field_columns().end());
}

std::size_t Columns::at(Field field) const {
  const auto index = static_cast<std::size_t>(field);
  return index + (index >= before_parameters ? parameters_ : 0) +
         (index >= before_metrics ? metrics_ : 0);
}

std::size_t Columns::parameter(std::size_t index) const { return before_parameters + index; }

std::size_t Columns::metric(std::size_t index) const {
  return before_metrics + parameters_ + index;
}

} // namespace cuassay
