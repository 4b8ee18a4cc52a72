#pragma once

#include "journal/entry.hpp"
#include "system/clock.hpp"
#include "system/file.hpp"

namespace cuassay {

/// A journal file of its own for one attempt on one lane, begun with the first entry.
class JournalWriter {
public:
  JournalWriter(fs::path folder, Origin origin)
      : folder_(std::move(folder)), origin_(std::move(origin)) {}

  /// The entry then survives this process, and within a second of work, this machine.
  void append(const Entry& entry);
  /// Throws a write error that the system had put off.
  void sync();

  [[nodiscard]] const Origin& origin() const { return origin_; }

private:
  void begin();

  fs::path folder_, path_;
  Origin origin_;
  Descriptor file_;
  Stopwatch since_sync_;
};

} // namespace cuassay
