#pragma once

#include "system/file.hpp"

#include <sys/stat.h>

namespace cuassay {

/// Tells whether a file has been written in place. Another file taking its name is no write.
class WriteWatch {
public:
  /// Throws if the file cannot be opened. So do the questions once it is out of reach, as when
  /// another NFS client has removed it.
  explicit WriteWatch(fs::path path);

  /// By its size and modification time.
  [[nodiscard]] bool was_written() const;

  /// Also catches `cp -p` of an equal file, which restores both, but cannot tell it from `chmod`.
  [[nodiscard]] bool may_have_been_written() const;

private:
  [[nodiscard]] struct stat inspect() const;

  fs::path path_;
  Descriptor file_;
  struct stat at_start_;
};

} // namespace cuassay
