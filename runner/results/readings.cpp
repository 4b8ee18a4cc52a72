#include "results/readings.hpp"

#include "results/environment.hpp"
#include "results/rows.hpp"

namespace cuassay {

compare::Readings read_metric(std::span<const StoredRun> runs, const std::string& metric) {
  compare::Readings readings(metric);
  for (const StoredRun& run : runs) {
    for_each_row(run, [&](const Step& step, const Row& row, std::span<const Record> records) {
      readings.add(step, row, records);
    });
    for (const Site& site : run.manifest.sites) {
      if (!site.machine) continue;
      for (const Device& gpu : site.machine->devices) readings.set_link(gpu.uuid, link_text(gpu));
    }
  }
  return readings;
}

} // namespace cuassay
