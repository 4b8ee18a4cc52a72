#include "scenario/bindings.hpp"

namespace cuassay {

namespace {

Value if_known(const std::optional<std::int64_t>& number) { return number ? *number : Value(); }

/// In the order of device_columns.
Values device_values(const LaneContext& context) {
  if (!context.device) {
    Values values(device_columns().size());
    values[0] = context.device_count;
    return values;
  }
  const Device& d = *context.device;
  return {context.device_count,
          d.name,
          d.compute_capability,
          d.sm_count,
          d.memory,
          d.l2_size,
          d.shared_memory_per_block,
          d.copy_engines,
          if_known(d.numa_node),
          if_known(d.pcie_width),
          if_known(d.pcie_generation),
          if_known(d.pcie_max_width),
          if_known(d.pcie_max_generation)};
}

} // namespace

const std::vector<Column>& device_columns() {
  using enum Type;
  static const std::vector<Column> columns{
      {"count", "", "", integer},
      {"name", "", "", text},
      {"compute_capability", "", "", real},
      {"sm_count", "", "", integer},
      {"memory", "", "B", integer},
      {"l2_size", "", "B", integer},
      {"shared_memory_per_block", "", "B", integer},
      {"copy_engines", "", "", integer},
      {"numa_node", "", "", integer},
      {"pcie_width", "", "", integer},
      {"pcie_generation", "", "", integer},
      {"pcie_max_width", "", "", integer},
      {"pcie_max_generation", "", "", integer},
  };
  return columns;
}

Bindings::Bindings(const Step& step, const LaneContext& context)
    : step_(step), context_(context), device_(device_values(context)),
      tables_(first_step_table + step.needs.size()) {
  tables_[device_table] = &device_;
}

const Tables& Bindings::tables(std::size_t combination, const Values* own) {
  tables_[own_table] = own;
  for (std::size_t k = step_.needs.size(); k-- > 0;) {
    if (step_.needs[k] >= context_.selections.size()) continue;
    const std::vector<Row>& rows = context_.selections[step_.needs[k]].rows;
    if (rows.empty()) continue;
    const std::size_t choices = step_.sweep->needs[k].is_source ? rows.size() : 1;
    tables_[first_step_table + k] = &rows[combination % choices].cells;
    combination /= choices;
  }
  return tables_;
}

} // namespace cuassay
