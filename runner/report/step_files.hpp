#pragma once

#include "scenario/scenario.hpp"
#include "system/file.hpp"

#include <span>

namespace cuassay {

/// A step's STEP.csv and samples/STEP.csv, which replace the old ones only when committed.
class StepFiles {
public:
  StepFiles(const fs::path& run_folder, const Step& step);

  /// `records` are those behind the row, one a repeat.
  void add(const Row& row, std::span<const Record> records);
  void commit();

private:
  void add_samples(const Record& record, std::size_t repeat);

  AtomicFile rows_, samples_;
  std::string identity_, line_; ///< Kept for their capacity.
};

} // namespace cuassay
