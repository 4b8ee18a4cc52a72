#pragma once

#include <cuassay/abi.h>

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

namespace cuassay {

/// A boolean, number or text on its way to the runner. It converts from any of them.
class Value {
public:
  Value() = default;
  Value(bool value) : raw_{CUASSAY_TYPE_BOOLEAN, value ? 1 : 0, 0, nullptr} {}
  template <std::integral T>
  Value(T value) : raw_{CUASSAY_TYPE_INTEGER, static_cast<std::int64_t>(value), 0, nullptr} {
    // An integer beyond 63 bits goes as a real, rather than wrap around.
    if (value > 0 && raw_.integer < 0)
      raw_ = {CUASSAY_TYPE_REAL, 0, static_cast<double>(value), nullptr};
  }
  template <std::floating_point T>
  Value(T value) : raw_{CUASSAY_TYPE_REAL, 0, static_cast<double>(value), nullptr} {}
  template <std::convertible_to<std::string_view> T>
  Value(const T& value) : raw_{CUASSAY_TYPE_TEXT, 0, 0, nullptr}, text_(value) {}

  /// Valid while this object is.
  [[nodiscard]] cuassay_value view() const {
    cuassay_value raw = raw_;
    raw.text = text_.c_str();
    return raw;
  }

private:
  cuassay_value raw_{};
  std::string text_;
};

} // namespace cuassay
