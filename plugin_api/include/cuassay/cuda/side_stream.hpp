#pragma once

#include <cstddef>
#include <cuassay/cache.hpp>
#include <cuassay/cuda/handles.hpp>
#include <memory>
#include <vector>

namespace cuassay {

/// A stream that works beside the runner's.
class SideStream : public Stream {
public:
  /// Later work here waits for the work now on `other`.
  void follow(cudaStream_t other) const { event_.link(other, get()); }
  /// Later work on `other` waits for the work now here.
  void join(cudaStream_t other) const { event_.link(get(), other); }

private:
  Event event_;
};

using SideStreams = std::shared_ptr<const std::vector<SideStream>>;

/// Streams that a worker's points share, since creating many is slow. Hundreds last only as long
/// as their point: they slow every wait for the device, so the runner would replace the worker.
inline SideStreams side_streams(std::size_t count) {
  constexpr std::size_t most_kept = 128;
  if (count > most_kept) return std::make_shared<const std::vector<SideStream>>(count);
  return cached("cuassay.streams", [&] { return std::vector<SideStream>(count); }, count);
}

} // namespace cuassay
