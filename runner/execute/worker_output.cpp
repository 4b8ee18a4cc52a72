#include "execute/worker_output.hpp"

#include "execute/log.hpp"

namespace cuassay {

namespace {

constexpr std::size_t log_limit = std::size_t{1} << 20U;
constexpr std::size_t longest_line = 1000;
constexpr std::size_t line_overhead = 50; // The log's own prefix.

} // namespace

void WorkerOutput::append(std::string_view bytes) {
  for (const char byte : bytes) {
    if (byte != '\n') line_ += byte;
    if (byte == '\n' || line_.size() == longest_line) finish();
  }
}

void WorkerOutput::finish() {
  if (line_.empty()) return;
  if (logged_ < log_limit) {
    log("worker: " + line_);
    logged_ += line_.size() + line_overhead;
    if (logged_ >= log_limit) log("the rest of this worker's output is dropped");
  }
  last_line_.swap(line_);
  line_.clear();
}

} // namespace cuassay
