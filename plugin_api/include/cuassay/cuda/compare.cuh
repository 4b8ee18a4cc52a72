// Checks for outputs too large to bring to the host. `actual` is any buffer or a DeviceSpan, and
// `expected(index)` is a `__host__ __device__` lambda or functor that is called on the device.
#pragma once

#include <cstddef>
#include <cuassay/cache.hpp>
#include <cuassay/check.hpp>
#include <cuassay/cuda/buffers.hpp>
#include <cuassay/cuda/fill.cuh>
#include <string_view>

namespace cuassay {

namespace detail {

inline constexpr unsigned long long no_mismatch = ~0ULL; // What poison writes.

template <class T, class U>
struct Mismatch {
  unsigned long long index;
  T actual;
  U expected;
};

template <class T, class U, class Expected, class Matches>
struct FindMismatch {
  const T* actual;
  Expected expected;
  Matches matches;
  Mismatch<T, U>* first;

  __device__ void operator()(std::size_t index) const {
    // Reading first keeps a wholly wrong output from queueing billions of atomics.
    if (!matches(actual[index], expected(index)) && index < first->index) {
      atomicMin(&first->index, index);
    }
  }
};

template <class Find>
__global__ void read_mismatch(Find find) {
  find.first->actual = find.actual[find.first->index];
  find.first->expected = find.expected(find.first->index);
}

template <class Memory, class Expected, class Matches>
void compare_on_device(Check& check, const Memory& actual, const Expected& expected,
                       Matches matches, std::string_view name) {
  using T = ElementOf<Memory>;
  using U = std::remove_cvref_t<decltype(expected(std::size_t{}))>;
  const auto first = cached("cuassay.mismatch", [] { return DeviceBuffer<Mismatch<T, U>>(1); });
  const FindMismatch<T, U, Expected, Matches> find{actual.data(), expected, matches, first->data()};
  poison(*first, check.stream());
  for_each_index(actual.size(), find, check.stream());
  if (first->to_host()[0].index != no_mismatch) {
    read_mismatch<<<1, 1, 0, check.stream()>>>(find);
    const Mismatch<T, U> found = first->to_host()[0];
    Check::mismatch(name, found.index, found.actual, found.expected);
  }
  if (actual.size() > 0) check.that(true);
}

} // namespace detail

template <class Memory, class Expected>
void equal_on_device(Check& check, const Memory& actual, const Expected& expected,
                     std::string_view name = "output") {
  detail::compare_on_device(check, actual, expected, Exactly{}, name);
}

template <class Memory, class Expected>
void near_on_device(Check& check, const Memory& actual, const Expected& expected,
                    Tolerance tolerance = {}, std::string_view name = "output") {
  detail::compare_on_device(check, actual, expected, tolerance, name);
}

} // namespace cuassay
