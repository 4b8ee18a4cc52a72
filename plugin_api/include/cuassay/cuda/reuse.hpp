#pragma once

#include <cstddef>
#include <cuassay/cache.hpp>
#include <memory>
#include <string>

namespace cuassay {

/// A buffer of `size` elements that an earlier point may have used, since allocating and pinning
/// are slow. Unlike a `cached` value it is never shared with a live point, so it suits outputs: a
/// baseline's result cannot pass for its candidate's. Its contents are arbitrary.
///
///     output_ = cuassay::reused<cuassay::PinnedBuffer<float>>("output", n);
template <class Buffer>
std::shared_ptr<Buffer> reused(const std::string& name, std::size_t size) {
  for (int copy = 0;; ++copy) {
    const std::string slot = text(name, '#', copy);
    const auto found = detail::cache().find({slot, typeid(Buffer)});
    if (found == detail::cache().end() || found->second.value.use_count() == 1) {
      return cached(slot, [&] { return Buffer(size); }, size);
    }
  }
}

} // namespace cuassay
