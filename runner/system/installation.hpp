#pragma once

#include "system/file.hpp"

namespace cuassay {

/// Where the runner's parts are, found from its own executable so that the tree can be moved.
struct Installation {
  fs::path runner, worker, plugins;
  fs::path data;   ///< Holds scenarios/ and templates/.
  fs::path prefix; ///< What CMAKE_PREFIX_PATH needs in order to find the package.
  std::string version;
};

const Installation& installation();

} // namespace cuassay
