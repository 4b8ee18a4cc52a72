#pragma once

#include <cfloat>
#include <cstddef>
#include <cuassay/context.hpp>
#include <cuassay/errors.hpp>
#include <cuassay/portable.hpp>
#include <iterator>
#include <string_view>

namespace cuassay {

/// Passes when |actual - expected| <= absolute + relative |expected|. NaN and infinity never do.
struct Tolerance {
  double relative = 1e-5;
  double absolute = 0;

  CUASSAY_HOST_DEVICE bool operator()(double actual, double expected) const {
    const double error = actual < expected ? expected - actual : actual - expected;
    return error <= DBL_MAX && error <= absolute + relative * (expected < 0 ? -expected : expected);
  }
};

struct Exactly {
  template <class T, class U>
  CUASSAY_HOST_DEVICE bool operator()(const T& actual, const U& expected) const {
    return actual == expected;
  }
};

/// What `verify` is given. The first failed check ends it, and makes the point `wrong`.
/// A `verify` that checks nothing is an error.
class Check : public Run {
public:
  using Run::Run;

  /// `message` is joined by cuassay::text, and only on failure.
  template <class... Parts>
  void that(bool holds, const Parts&... message) {
    checked_ = true;
    if (!holds) throw Wrong(cuassay::text(message...));
  }

  /// Compares each element of a host range with `expected(index)`.
  template <class Range, class Expected>
  void equal(const Range& actual, const Expected& expected, std::string_view name = "output") {
    compare(actual, expected, Exactly{}, name);
  }
  template <class Range, class Expected>
  void near(const Range& actual, const Expected& expected, Tolerance tolerance = {},
            std::string_view name = "output") {
    compare(actual, expected, tolerance, name);
  }

  /// Fails in the standard words, for comparisons of your own.
  template <class T, class U>
  [[noreturn]] static void mismatch(std::string_view name, std::size_t index, const T& actual,
                                    const U& expected) {
    // Unary plus prints 8-bit integers as numbers.
    throw Wrong(cuassay::text(name, "[", index, "] is ", +actual, ", expected ", +expected));
  }

  [[nodiscard]] bool checked() const { return checked_; }

private:
  template <class Range, class Expected, class Matches>
  void compare(const Range& actual, const Expected& expected, Matches matches,
               std::string_view name) {
    checked_ = checked_ || std::size(actual) > 0;
    for (std::size_t i = 0; i < std::size(actual); ++i) {
      const auto wanted = expected(i);
      if (!matches(actual[i], wanted)) mismatch(name, i, actual[i], wanted);
    }
  }

  bool checked_ = false;
};

} // namespace cuassay
