#pragma once

#include "system/file.hpp"

#include <mutex>
#include <system_error>

namespace cuassay {

/// Tells all the lanes of a process when the run's disk is full, and keeps room for what must
/// then still be written.
class DiskGuard {
public:
  /// Throws if even that room is lacking.
  DiskGuard(fs::path folder, std::size_t lanes);

  /// Why files cannot be written, if so. A cause frees the room, and so stays the answer.
  std::error_code check();
  /// Throws a cause that `check` has found.
  void stop_if_full();

private:
  fs::path folder_;
  std::mutex mutex_;
  Descriptor reserve_;
  std::error_code cause_;
};

} // namespace cuassay
