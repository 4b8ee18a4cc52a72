#include "system/installation.hpp"

namespace cuassay {

const Installation& installation() {
  static const Installation found = [] {
    const fs::path runner = fs::read_symlink("/proc/self/exe");
    const fs::path prefix = runner.parent_path().parent_path();
    return Installation{runner,
                        prefix / CUASSAY_WORKER_DIR / "cuassay-worker",
                        prefix / CUASSAY_PLUGIN_DIR,
                        prefix / CUASSAY_DATA_DIR,
                        prefix,
                        CUASSAY_VERSION};
  }();
  return found;
}

} // namespace cuassay
