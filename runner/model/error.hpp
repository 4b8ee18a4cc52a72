#pragma once

#include <stdexcept>

namespace cuassay {

enum class ExitCode {
  success = 0,
  failure = 1,      ///< A failed point, a regression, or a run that could not go on.
  bad_input = 2,    ///< Nothing ran.
  inconclusive = 3, ///< Nothing failed, but too little was shown.
  interrupted = 130,
};

/// Bad usage or input. Its message is complete, may have several lines, and gives exit code 2.
/// Any other exception that reaches main gives 1.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

} // namespace cuassay
