#include "results/rows.hpp"

#include "results/lane_results.hpp"

namespace cuassay {

void for_each_row(const StoredRun& run, const RowVisitor& visit) {
  Ledger ledger(run.folder);
  std::vector<LaneResults> lanes;
  for (Lane& lane : lanes_of(run.manifest)) lanes.emplace_back(run, std::move(lane), ledger);
  for (const Step& step : run.scenario.steps) {
    for (LaneResults& lane : lanes) lane.visit(step, visit);
  }
}

} // namespace cuassay
