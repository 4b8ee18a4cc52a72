#pragma once

#include "execute/worker.hpp"
#include "journal/manifest.hpp"

#include <map>

namespace cuassay {

/// Seconds for describing a plugin where no scenario gives a `timeout`.
inline constexpr double describe_timeout = 10;

/// Finds plugins, and has a worker describe them.
class PluginCatalog {
public:
  /// Looks beside the runner, in CUASSAY_PLUGIN_PATH and in `folders`.
  explicit PluginCatalog(const std::vector<std::string>& folders);

  /// Every name that some NAME.so in those folders has.
  [[nodiscard]] std::vector<std::string> names() const;

  /// By name, or by a path (anything with a slash or ending in .so) that is relative to `base`.
  /// Leaves the hash empty. Throws InputError, naming the file and the cause.
  PluginFile find(const std::string& reference, const fs::path& base, double timeout);

private:
  [[nodiscard]] fs::path locate(const std::string& name) const;
  Description describe(const fs::path& file, double timeout);

  std::map<std::string, std::vector<fs::path>> files_;
  std::optional<Worker> worker_;
};

/// Of a plugin's bytes, to tell when it has been rebuilt.
std::string hash_file(const fs::path& file);

} // namespace cuassay
