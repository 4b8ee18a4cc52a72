#pragma once

#include "results/lane_results.hpp"

namespace cuassay {

/// STEP.csv while its step runs: the rows so far, and always whole lines.
class LiveCsv {
public:
  /// Begins with the rows that earlier attempts finished, less those that are to be retried.
  LiveCsv(const fs::path& folder, const Step& step, std::span<LaneResults> lanes, bool retry);

  void append(const Row& row);

private:
  fs::path path_;
  Descriptor file_;
  std::uintmax_t size_ = 0;
  std::string line_;
};

} // namespace cuassay
