#pragma once

#include <cfloat>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <cuassay/context.hpp>
#include <cuassay/errors.hpp>
#include <cuassay/portable.hpp>
#include <iterator>
#include <string_view>
#include <type_traits>

namespace cuassay {

namespace detail {

#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
inline constexpr bool assumes_finite = true;
#else
inline constexpr bool assumes_finite = false;
#endif

/// Under -ffast-math, NaN may compare equal to anything, so there the bits have to tell.
template <class T>
CUASSAY_HOST_DEVICE bool is_incomparable(const T& value) {
  if constexpr (assumes_finite && std::is_floating_point_v<T>) {
    const volatile double unknown = value;
    const double real = unknown;
    std::uint64_t bits = 0;
    std::memcpy(&bits, &real, sizeof bits);
    constexpr std::uint64_t exponent = 0x7ffULL << 52U;
    return (bits & exponent) == exponent;
  } else if constexpr (assumes_finite && requires { value.imag(); }) {
    return is_incomparable(value.real()) || is_incomparable(value.imag());
  } else {
    return false;
  }
}

/// What prints as a number, also for 8-bit integers and CUDA's 16-bit reals.
template <class T>
auto as_printed(const T& value) {
  if constexpr (std::is_enum_v<T>) {
    return +static_cast<std::underlying_type_t<T>>(value);
  } else if constexpr (std::is_class_v<T> && std::is_constructible_v<float, T>) {
    return static_cast<float>(value);
  } else {
    return +value;
  }
}

} // namespace detail

/// Passes when |actual - expected| <= absolute + relative |expected|. NaN and infinity never do.
struct Tolerance {
  double relative = 1e-5;
  double absolute = 0;

  CUASSAY_HOST_DEVICE bool operator()(double actual, double expected) const {
    if (detail::is_incomparable(actual) || detail::is_incomparable(expected)) return false;
    const double error = actual < expected ? expected - actual : actual - expected;
    return error <= DBL_MAX && error <= absolute + relative * (expected < 0 ? -expected : expected);
  }
};

struct Exactly {
  template <class T, class U>
  CUASSAY_HOST_DEVICE bool operator()(const T& actual, const U& expected) const {
    if (detail::is_incomparable(actual) || detail::is_incomparable(expected)) return false;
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
    throw Wrong(cuassay::text(name, "[", index, "] is ", detail::as_printed(actual), ", expected ",
                              detail::as_printed(expected)));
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
