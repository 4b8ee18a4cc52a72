#pragma once

#include "scenario/context.hpp"
#include "scenario/scenario.hpp"
#include "scenario/sweep.hpp"

namespace cuassay {

/// What `device.NAME` can be. The first, `count`, needs no GPU.
const std::vector<Column>& device_columns();

/// Points a step's expressions at a lane's device and at rows of earlier steps.
class Bindings {
public:
  /// Both must outlive this.
  Bindings(const Step& step, const LaneContext& context);
  Bindings(const Bindings&) = delete;
  Bindings& operator=(const Bindings&) = delete;

  /// The tables for one choice of a row from each source; the last source changes fastest.
  /// A step with no row has no table.
  const Tables& tables(std::size_t combination, const Values* own = nullptr);

private:
  const Step& step_;
  const LaneContext& context_;
  Values device_;
  Tables tables_;
};

} // namespace cuassay
