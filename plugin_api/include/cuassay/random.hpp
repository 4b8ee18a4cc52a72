#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <cuassay/portable.hpp>
#include <iterator>
#include <type_traits>

namespace cuassay {

/// 64 random bits that depend only on the arguments (SplitMix64). Host and device agree, so a
/// check can compute any input again instead of keeping a copy.
CUASSAY_HOST_DEVICE constexpr std::uint64_t random_bits(std::uint64_t seed, std::uint64_t index) {
  std::uint64_t bits = seed * 0xd1342543de82ef95U + (index + 1) * 0x9e3779b97f4a7c15U;
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31U);
}

/// Element `index` of a seeded sequence: any value of `bool`, `std::byte` or an integer type, a
/// real in [-1, 1), or a complex number of two such reals.
template <class T>
CUASSAY_HOST_DEVICE constexpr T random_value(std::uint64_t seed, std::uint64_t index) {
  const std::uint64_t bits = random_bits(seed, index);
  if constexpr (std::is_same_v<T, bool>) {
    return (bits >> 63U) != 0;
  } else if constexpr (std::is_integral_v<T> || std::is_same_v<T, std::byte>) {
    return static_cast<T>(bits);
  } else if constexpr (requires(const T& number) { number.imag(); }) {
    using Part = T::value_type;
    return T(random_value<Part>(seed, 2 * index), random_value<Part>(seed, 2 * index + 1));
  } else if constexpr (std::is_same_v<T, double>) {
    return static_cast<double>(bits >> 11U) * 0x1p-52 - 1;
  } else {
    // A cast would leave an enum, and all but the first member of a float4, at zero.
    static_assert(!std::is_enum_v<T> && !std::is_aggregate_v<T>,
                  "fill a struct or an enum yourself, with a random_value for each member");
    return static_cast<T>(static_cast<float>(static_cast<std::int32_t>(bits >> 40U)) * 0x1p-23F -
                          1);
  }
}

/// Fills a host range with random_value(seed, index).
template <class Range>
void fill_random(Range&& range, std::uint64_t seed) {
  auto* const data = std::data(range);
  const std::size_t size = std::size(range);
  using T = std::remove_reference_t<decltype(*data)>;
  for (std::size_t i = 0; i < size; ++i) data[i] = random_value<T>(seed, i);
}

/// All bits set: NaN in every floating-point type.
inline constexpr int poison_byte = 0xff;

/// Overwrites a host range, so that an element that `run` leaves unwritten fails the check.
template <class Range>
void poison(Range&& range) {
  using T = std::remove_reference_t<decltype(*std::data(range))>;
  static_assert(std::is_trivially_destructible_v<T>, "poison the innermost ranges, one by one");
  if (std::size(range) == 0) return;
  std::memset(static_cast<void*>(std::data(range)), poison_byte, std::size(range) * sizeof(T));
}

} // namespace cuassay
