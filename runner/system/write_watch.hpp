#pragma once

#include "system/file.hpp"

#include <chrono>
#include <optional>

namespace cuassay {

/// Tells whether a file has been written in place. Another file taking its name is no write.
class WriteWatch {
public:
  /// Throws if the file cannot be opened.
  explicit WriteWatch(const fs::path& path);

  /// Also true once the file is out of reach, as when another NFS client has removed it.
  [[nodiscard]] bool was_written() const { return last_write() != at_start_; }

private:
  [[nodiscard]] std::optional<std::chrono::nanoseconds> last_write() const;

  Descriptor file_;
  std::optional<std::chrono::nanoseconds> at_start_;
};

} // namespace cuassay
