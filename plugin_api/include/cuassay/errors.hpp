#pragma once

#include <limits>
#include <locale>
#include <sstream>
#include <stdexcept>
#include <string>

namespace cuassay {

/// Joins its arguments as `<<` prints them, with reals to 15 digits.
template <class... Parts>
std::string text(const Parts&... parts) {
  std::ostringstream out;
  out.imbue(std::locale::classic());
  out.precision(std::numeric_limits<double>::digits10);
  ((out << parts), ...);
  return out.str();
}

/// Throw from the constructor or the first sample when this device cannot run the point.
/// Any exception other than Skip, Wrong and std::bad_alloc makes the point an `error`.
struct Skip : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The output is incorrect. Check throws it.
struct Wrong : std::runtime_error {
  using std::runtime_error::runtime_error;
};

} // namespace cuassay
