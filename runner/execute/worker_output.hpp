#pragma once

#include <string>
#include <string_view>

namespace cuassay {

/// Takes what a worker prints to the log, up to a limit, so that a flood cannot fill the disk.
class WorkerOutput {
public:
  void append(std::string_view bytes);
  /// Logs an unfinished line too.
  void finish();

  /// The latest line, which often explains a crash.
  [[nodiscard]] const std::string& last_line() const { return last_line_; }
  void forget_last_line() { last_line_.clear(); }

private:
  std::string line_, last_line_;
  std::size_t logged_ = 0;
};

} // namespace cuassay
