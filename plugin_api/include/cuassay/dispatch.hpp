#pragma once

#include <cuassay/errors.hpp>
#include <type_traits>
#include <utility>

namespace cuassay {

/// Calls `use` with whichever of the listed constants equals `value`, as a type, so that it can be
/// a template argument. Any other value skips the point. Nest calls for several parameters.
///
///     cuassay::dispatch<8, 16, 32>(tile, [&](auto t) { kernel_ = transpose<t.value>; });
template <auto... Constants, class Use>
void dispatch(std::integral auto value, const Use& use) {
  const auto attempt = [&](auto constant) {
    if (!std::cmp_equal(value, constant.value)) return false;
    use(constant);
    return true;
  };
  if (!(attempt(std::integral_constant<decltype(Constants), Constants>{}) || ...)) {
    throw Skip(text("compiled for", text(' ', Constants)..., ", not for ", value));
  }
}

} // namespace cuassay
