#pragma once

#include <cuassay/errors.hpp>
#include <map>
#include <memory>
#include <string>
#include <typeindex>
#include <utility>

namespace cuassay {

namespace detail {

struct CacheEntry {
  std::string key;
  std::shared_ptr<void> value;
};

using Cache = std::map<std::pair<std::string, std::type_index>, CacheEntry>;

/// Never destroyed: the CUDA runtime may be gone before static destructors run.
inline Cache& cache() {
  static auto* const entries = new Cache;
  return *entries;
}

/// Frees what no point is using. Allocations try this before they give up.
inline void trim_cache() {
  std::erase_if(cache(), [](const auto& entry) { return entry.second.value.use_count() <= 1; });
}

} // namespace detail

/// Shares what is slow to make (an input, a reference result, a library handle) between the points
/// that one worker serves. Each name keeps its latest value, which is made again when any part of
/// `key` differs; so put in the key everything that `make` depends on, the seed included.
///
///     a_ = cuassay::cached("a", [&] { return make_matrix(n, seed); }, n, seed);
template <class Make, class... Key>
auto cached(const std::string& name, const Make& make, const Key&... key) {
  using T = decltype(make());
  const detail::Cache::key_type slot{name, typeid(T)};
  std::string wanted;
  ((wanted += text(key, '\0')), ...);
  if (const auto found = detail::cache().find(slot); found != detail::cache().end()) {
    if (found->second.key == wanted) return std::static_pointer_cast<T>(found->second.value);
    detail::cache().erase(found); // First, so that old and new need not fit together.
  }
  std::shared_ptr<T> value(new T(make())); // NOLINT(modernize-make-shared): T need not move.
  detail::cache()[slot] = {std::move(wanted), value};
  return value;
}

} // namespace cuassay
