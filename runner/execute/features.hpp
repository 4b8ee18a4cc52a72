#pragma once

#include "model/description.hpp"

namespace cuassay {

/// The features named, with those in CUASSAY_WITHOUT. Throws InputError for an unknown name, since
/// a misspelt switch must not leave a feature on.
Features switched_off(std::vector<std::string> names);

} // namespace cuassay
