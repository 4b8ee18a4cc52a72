#include "execute/progress.hpp"

#include "evaluate/verdict.hpp"
#include "model/format.hpp"
#include "model/readable.hpp"
#include "report/run_summary.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cmath>
#include <cstdio>

namespace cuassay {

namespace {

constexpr std::size_t lines_before_thinning = 50;
constexpr std::size_t bar_width = 20;
constexpr const char* erase_line = "\r\x1b[K";

std::string clock_text(double seconds) {
  const auto whole = static_cast<std::int64_t>(std::ceil(seconds));
  if (whole < 60) return formatted("{} s", whole);
  if (whole < 3600) return formatted("{} min {} s", whole / 60, whole % 60);
  return formatted("{} h {} min", whole / 3600, whole / 60 % 60);
}

std::size_t terminal_width() {
  winsize size{};
  return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

} // namespace

void tell(std::string_view line) { std::fputs((printable(line) + '\n').c_str(), stderr); }

StepProgress::StepProgress(const Step& step, std::string place)
    : step_(step), place_(std::move(place)), on_terminal_(::isatty(STDERR_FILENO) != 0) {}

StepProgress::~StepProgress() {
  if (on_terminal_) std::fputs(erase_line, stderr);
}

void StepProgress::draw() const {
  if (!on_terminal_ || total_ == 0) return;
  const std::size_t filled = bar_width * done_ / total_;
  std::string line =
      formatted("step {} {} [{}{}] {}/{}", place_, step_.id, std::string(filled, '#'),
                std::string(bar_width - filled, '.'), done_, total_);
  if (failed_ > 0) line += formatted(", {} failed", failed_);
  if (done_ > 0) {
    const double each = since_start_.seconds() / static_cast<double>(done_);
    line += formatted(", {} left", clock_text(each * static_cast<double>(total_ - done_)));
  }
  std::fputs((erase_line + line.substr(0, terminal_width() - 1)).c_str(), stderr);
}

void StepProgress::expect(std::size_t remaining) {
  total_ = done_ + remaining;
  draw();
}

void StepProgress::advance(const Row* row) {
  ++done_;
  if (row && Verdict::fails(step_, *row)) ++failed_;
  const bool due = done_ <= lines_before_thinning || done_ == total_ ||
                   since_shown_.seconds() > (on_terminal_ ? 0.1 : 1);
  if (!due) return;
  since_shown_ = {};
  draw();
  if (on_terminal_ || !row) return;
  std::string outcome(name_of(row->status));
  if (has_timings(row->status)) {
    outcome += ", " + readable(row->cells[step_.columns.at(Field::time)], "s");
  }
  const std::string label = point_label(step_, *row);
  tell(formatted("{} {}/{}{}{}: {}", step_.id, done_, total_, label.empty() ? "" : " ", label,
                 outcome));
}

void StepProgress::say(std::string_view line) {
  if (on_terminal_) std::fputs(erase_line, stderr);
  tell(line);
  draw();
}

} // namespace cuassay
