#pragma once

#include "system/file.hpp"

#include <sys/stat.h>

namespace cuassay {

/// Tells whether a file has been written in place. Another file taking its name is no write, and
/// nor is a change of its permissions.
class WriteWatch {
public:
  /// Throws if the file cannot be opened or mapped. So does the question once the file is out of
  /// reach, as when another NFS client has removed it.
  explicit WriteWatch(fs::path path);

  [[nodiscard]] bool was_written() const;

  /// Whether its path now names another file, or none.
  [[nodiscard]] bool was_replaced() const;

private:
  [[nodiscard]] struct stat inspect() const;
  [[nodiscard]] bool was_truncated() const;

  fs::path path_;
  Descriptor file_;
  struct stat at_start_;
  /// A private copy of the file's last page, with a mark. Truncation discards such copies, here as
  /// in a worker. That exposes `cp -p` of an equal file, which by its status could be a `chmod`.
  std::unique_ptr<void, void (*)(void*)> page_;
};

} // namespace cuassay
