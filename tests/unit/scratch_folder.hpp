#pragma once

#include "system/file.hpp"

#include <cstdlib>

/// A new, empty folder, which is removed with this object.
class ScratchFolder {
public:
  ScratchFolder() {
    if (!::mkdtemp(path_.data())) cuassay::throw_errno("cannot make " + path_);
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] std::filesystem::path path() const { return path_; }

private:
  std::string path_ = std::filesystem::temp_directory_path() / "cuassay-test-XXXXXX";
};
