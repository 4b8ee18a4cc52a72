#pragma once

#include "scenario/scenario.hpp"
#include "system/clock.hpp"

namespace cuassay {

/// Tells standard error how a step is going: in one line that is redrawn on a terminal, and
/// otherwise in plain lines, which thin out to one a second.
class StepProgress {
public:
  /// `place` is such as "2/5".
  StepProgress(const Step& step, std::string place);
  StepProgress(const StepProgress&) = delete;
  StepProgress& operator=(const StepProgress&) = delete;
  ~StepProgress();

  /// How many records are still to come, over all repeats and lanes. Each repeat can change that.
  void expect(std::size_t remaining);
  /// `row` is null until a point's last repeat.
  void advance(const Row* row);
  void add_to_total(std::size_t count) { total_ += count; }
  /// A line that stays.
  void say(std::string_view line);

private:
  void draw() const;

  const Step& step_;
  std::string place_;
  std::size_t total_ = 0, done_ = 0, failed_ = 0;
  bool on_terminal_;
  Stopwatch since_start_, since_shown_;
};

/// One line on standard error.
void tell(std::string_view line);

} // namespace cuassay
