#include "pipeline.hpp"

#include <algorithm>
#include <cmath>
#include <cuassay/cuda/device.hpp>
#include <cuassay/cuda/side_stream.hpp>

namespace copy_overlap {

namespace {

constexpr std::size_t kib = 1024;
constexpr std::size_t mib = 1024 * kib;

std::size_t best_chunk_size(const Settings& settings) {
  // A pageable copy blocks the host, so nothing overlaps and smaller chunks only cost more.
  if (!settings.pinned) return std::max(settings.frame_size, 16 * mib);
  // One direction idles for a chunk's time at each end of the run, and every chunk costs as much
  // as moving some fixed number of bytes. The sum of the two is least at their geometric mean.
  constexpr double fixed_cost = 16 * kib;
  constexpr std::size_t least = 512 * kib; // The bus moves less faster than the host enqueues it.
  const auto mean = std::sqrt(static_cast<double>(settings.total()) * fixed_cost);
  constexpr std::size_t granule = 64 * kib;
  return std::max(static_cast<std::size_t>(mean) / granule * granule, least);
}

/// Chunks pass through a ring of slots in device memory.
struct Ring {
  explicit Ring(const Settings& settings)
      : total(settings.total()),
        chunk(std::min(settings.chunk_size == 0 ? best_chunk_size(settings) : settings.chunk_size,
                       total)),
        chunks(cuassay::ceil_div(total, chunk)),
        slots(std::min(chunks, std::clamp<std::size_t>(256 * mib / chunk, 4, 1024))) {}

  std::size_t total, chunk, chunks, slots;
};

/// A stream for each stage, so that each of the device's engines always has its next chunk.
class Pipeline {
public:
  Pipeline(const Frames& frames, const Ring& ring)
      : frames_(frames), ring_(ring),
        streams_(cuassay::side_streams(3 * std::min<std::size_t>(frames.settings().streams, 2))),
        freed_(std::min(ring.slots, ring.chunks - ring.slots)) {}

  void enqueue(cudaStream_t stream) const {
    const std::size_t lanes = streams_->size() / 3;
    for (std::size_t index = 0; index < ring_.chunks; ++index) {
      const cuassay::SideStream* lane = &(*streams_)[index % lanes * 3];
      if (index < lanes) lane[0].follow(stream);
      enqueue_chunk(index, lane[0], lane[1], lane[2]);
    }
    for (std::size_t lane = 0; lane < lanes; ++lane) (*streams_)[lane * 3 + 2].join(stream);
  }

private:
  void enqueue_chunk(std::size_t index, cudaStream_t up, const cuassay::SideStream& compute,
                     const cuassay::SideStream& down) const {
    const std::size_t slot = index % ring_.slots;
    const std::size_t host = index * ring_.chunk;
    const std::size_t device = slot * ring_.chunk;
    const std::size_t size = std::min(ring_.chunk, ring_.total - host);
    if (index >= ring_.slots) freed_[slot].hold(up);
    frames_.upload(host, device, size, up);
    compute.follow(up);
    frames_.transform(device, size, compute);
    down.follow(compute);
    frames_.download(host, device, size, down);
    if (index + ring_.slots < ring_.chunks) freed_[slot].record(down);
  }

  const Frames& frames_;
  Ring ring_;
  cuassay::SideStreams streams_;
  std::vector<cuassay::Event> freed_; // For the slots that are used again.
};

} // namespace

std::size_t pipeline_device_bytes(const Settings& settings) {
  const Ring ring(settings);
  return ring.slots == ring.chunks ? ring.total : ring.slots * ring.chunk;
}

std::function<void()> pipeline(const Frames& frames, cudaStream_t stream) {
  const Ring ring(frames.settings());
  if (ring.chunks == 1)
    return [&frames, ring, stream] { frames.process(0, 0, ring.total, stream); };
  return [stages = std::make_shared<Pipeline>(frames, ring), stream] { stages->enqueue(stream); };
}

} // namespace copy_overlap
