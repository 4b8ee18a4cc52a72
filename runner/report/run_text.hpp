#pragma once

#include "report/step_digest.hpp"

namespace cuassay {

/// Gathers what a terminal shows of a run, a step at a time. A blank line parts the steps.
class RunText {
public:
  void add(const StepDigest& digest);
  [[nodiscard]] std::string text() const;

private:
  [[nodiscard]] std::string skipped_text() const;

  /// Successive steps that were skipped whole for one cause, which is given once.
  struct Skipped {
    std::string reason;
    bool without_gpu = false;
    std::vector<std::string> steps;
    std::size_t rows = 0;
  };

  std::string text_;
  Skipped skipped_;
};

} // namespace cuassay
