#pragma once

#include "report/step_digest.hpp"

namespace cuassay {

/// Gathers what a terminal shows of a run, a step at a time. A blank line follows each step.
class RunText {
public:
  void add(const StepDigest& digest);
  [[nodiscard]] std::string text() const { return text_ + skipped_text(); }

private:
  [[nodiscard]] std::string skipped_text() const;

  std::string text_;
  // Successive steps that were skipped whole for one reason, which is given once.
  std::vector<std::string> skipped_steps_;
  std::string skipped_reason_;
  std::size_t skipped_rows_ = 0;
};

} // namespace cuassay
