#pragma once

#include "model/description.hpp"
#include "model/record.hpp"

namespace cuassay {

/// The runner's own columns, in the order of a CSV file. Parameters come before `status`, and the
/// plugin's metrics before `first_time`.
enum class Field : std::uint8_t {
  run,
  step,
  point,
  host,
  device,
  status,
  reason,
  selected,
  time,
  time_low,
  time_high,
  speedup,
  speedup_low,
  speedup_high,
  bandwidth,
  flops,
  first_time,
  samples,
  converged,
  throttled,
  timing,
  setup_time,
  verify_time,
  artifacts,
  gpu_name,
  gpu_uuid,
  pci_bus_id
};

enum class Role : std::uint8_t { field, parameter, metric };

struct Column {
  std::string name, help, unit;
  Type type = Type::none;
  Better better = Better::neither;
  Role role = Role::field;
};

/// Every Field, in order.
const std::vector<Column>& field_columns();

/// The columns of a step that uses one plugin, and where each is in a Row's cells.
class Columns {
public:
  Columns() : Columns(Description{}) {}
  explicit Columns(const Description& plugin);

  [[nodiscard]] const std::vector<Column>& all() const { return all_; }
  [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const {
    return index_named(all_, name);
  }
  [[nodiscard]] std::size_t at(Field field) const;
  [[nodiscard]] std::size_t parameter(std::size_t index) const;
  [[nodiscard]] std::size_t metric(std::size_t index) const;

private:
  std::vector<Column> all_;
  std::size_t parameters_, metrics_;
};

/// One point on one lane: one line of CSV.
struct Row {
  Values cells; ///< One for each of the step's Columns.
  Status status = Status::missing;
  bool for_want_of_gpu = false;
  bool expectation_unevaluated = false; ///< An `expect` had no value to test.
};

} // namespace cuassay
