#pragma once

#include "model/description.hpp"

#include <cuassay/abi.h>

namespace cuassay {

/// Calls the plugin's describe, and throws the first thing wrong with what it declares.
Description describe(const cuassay_plugin& table);

} // namespace cuassay
