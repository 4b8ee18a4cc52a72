#pragma once

#include "model/device.hpp"
#include "model/row.hpp"

namespace cuassay {

/// What an earlier step hands on.
struct Selection {
  std::vector<Row> rows;        ///< In plan order.
  bool skipped = false;         ///< There is no row because all its points were skipped...
  bool for_want_of_gpu = false; ///< ...and for this reason.
};

/// What a step's expressions can see on one lane.
struct LaneContext {
  std::optional<Device> device;
  std::int64_t device_count = 0;
  std::vector<Selection> selections; ///< By position; filled for the steps in Step::needs.
};

} // namespace cuassay
