// Each lane of a fleet against the median of all.
#pragma once

#include "evaluate/compare_verdict.hpp"

namespace cuassay::compare {

struct AcrossRules {
  /// What may differ between a row and its peers. With `hosts` alone, GPU 3 of one host is held
  /// to GPU 3 of the others.
  bool hosts = true, devices = true;
  double threshold = default_threshold;
};

struct Standing {
  const Location* location = nullptr;
  Finding worst;           ///< Its most alarming row, whose verdict is the lane's.
  std::size_t rows = 0;    ///< Those judged.
  std::size_t alarms = 0;  ///< Those that are broken, worse or removed.
  double typical_loss = 0; ///< The median over its rows; above zero is worse than its peers.
};

/// Points into the Readings that it was made from.
struct Ranking {
  std::vector<Standing> lanes;   ///< The worst first. Empty if no row has a peer or fails.
  std::vector<Finding> findings; ///< In row order; `before` is the median lane's row.
};

Ranking rank_lanes(const Readings& readings, const AcrossRules& rules);

/// "node7 GPU 3 (0000:4c:00.0, PCIe 5 x8 of x16)"
std::string label(const Location& location);

} // namespace cuassay::compare
