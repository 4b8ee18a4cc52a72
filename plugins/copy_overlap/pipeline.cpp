#include "pipeline.hpp"

#include "ring.hpp"

#include <algorithm>
#include <cuassay/cuda/side_stream.hpp>
#include <cuassay/cuda/trial.hpp>

namespace copy_overlap {

namespace {

/// Each direction has a stream, so that its engine always has the next chunk. Kernels take turns on
/// two, so that one starts as the last one drains.
class Pipeline {
public:
  Pipeline(const Frames& frames, const Ring& ring)
      : frames_(frames), ring_(ring), streams_(cuassay::side_streams(3)),
        freed_(std::min(ring.slots(), ring.chunks() - ring.slots())) {}

  void enqueue(cudaStream_t up) const {
    const cuassay::SideStream& down = (*streams_)[2];
    for (std::size_t index = 0, host = 0; index < ring_.chunks(); ++index) {
      const cuassay::SideStream& compute = (*streams_)[index % 2];
      const std::size_t slot = index % ring_.slots();
      const std::size_t device = ring_.place(index, host);
      const std::size_t size = ring_.size_at(host);
      if (index >= ring_.slots()) freed_[slot].hold(up);
      frames_.upload(host, device, size, up);
      compute.follow(up);
      frames_.transform(device, size, compute);
      down.follow(compute);
      frames_.download(host, device, size, down);
      if (index + ring_.slots() < ring_.chunks()) freed_[slot].record(down);
      host += size;
    }
    down.join(up);
  }

private:
  const Frames& frames_;
  Ring ring_;
  cuassay::SideStreams streams_;
  std::vector<cuassay::Event> freed_; // For the slots that are used again.
};

std::function<void()> through(const Ring& ring, const Frames& frames, cudaStream_t stream) {
  if (ring.chunks() == 1) {
    return [&frames, stream] { frames.process(0, 0, frames.settings().total(), stream); };
  }
  return [stages = std::make_shared<Pipeline>(frames, ring), stream] { stages->enqueue(stream); };
}

} // namespace

std::size_t pipeline_device_bytes(const Settings& settings) {
  std::size_t bytes = 0;
  for (const Ring& ring : rings_to_try(settings)) bytes = std::max(bytes, ring.device_bytes());
  return bytes;
}

std::function<void()> pipeline(const Frames& frames, const cuassay::Setup& setup) {
  std::vector<cuassay::Candidate> candidates;
  for (const Ring& ring : rings_to_try(frames.settings())) {
    candidates.push_back({ring.name(), through(ring, frames, setup.stream())});
  }
  return cuassay::fastest(setup, candidates,
                          cuassay::text(frames.settings().total(), ' ', frames.settings().work));
}

} // namespace copy_overlap
