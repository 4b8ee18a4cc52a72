#include "pipeline.hpp"

#include <algorithm>
#include <cmath>
#include <cuassay/cuda/device.hpp>
#include <cuassay/cuda/side_stream.hpp>
#include <cuassay/cuda/trial.hpp>
#include <set>

namespace copy_overlap {

namespace {

constexpr std::size_t kib = 1024;
constexpr std::size_t mib = 1024 * kib;

constexpr std::size_t ring_bytes = 256 * mib;

/// One direction idles for a chunk's time at each end of the run, and every chunk costs as much as
/// moving `fixed_cost` more bytes. The sum of the two is least at the geometric mean.
std::size_t balanced_chunk(std::size_t total, double fixed_cost) {
  constexpr std::size_t least = 512 * kib; // The bus moves less faster than the host enqueues it.
  constexpr std::size_t granule = 64 * kib;
  const auto mean = static_cast<std::size_t>(std::sqrt(static_cast<double>(total) * fixed_cost));
  return std::max(mean / granule * granule, least);
}

/// The chunk sizes that may be the fastest.
std::set<std::size_t> chunk_sizes(const Settings& settings) {
  if (settings.chunk_size != 0) return {settings.chunk_size};
  // A pageable copy blocks the host, so nothing overlaps and smaller chunks only cost more.
  if (!settings.pinned) return {std::max(settings.frame_size, 16 * mib)};
  const std::size_t total = settings.total();
  const std::size_t usual = balanced_chunk(total, 192 * kib);
  constexpr unsigned kernel_matters = 100;
  if (total > ring_bytes || settings.work > kernel_matters) return {usual};
  // Where the two directions share a bottleneck in the host, each fills the other's gaps between
  // copies, so chunks are nearly free.
  return {balanced_chunk(total, 4 * kib), balanced_chunk(total, 96 * kib), usual};
}

/// Chunks pass through a ring of slots in device memory.
struct Ring {
  Ring(std::size_t bytes, std::size_t chunk_size)
      : total(bytes), chunk(std::min(chunk_size, total)), chunks(cuassay::ceil_div(total, chunk)),
        slots(std::min(chunks,
                       std::clamp<std::size_t>(cuassay::ceil_div(ring_bytes, chunk), 4, 1024))) {}

  [[nodiscard]] std::size_t device_bytes() const { return slots == chunks ? total : slots * chunk; }

  std::size_t total, chunk, chunks, slots;
};

/// A lane has a stream for each stage, so that each of the device's engines always has its next
/// chunk. With two lanes, one kernel starts as the last one drains.
class Pipeline {
  static constexpr std::size_t lanes = 2;

public:
  Pipeline(const Frames& frames, const Ring& ring)
      : frames_(frames), ring_(ring), streams_(cuassay::side_streams(3 * lanes)),
        freed_(std::min(ring.slots, ring.chunks - ring.slots)) {}

  void enqueue(cudaStream_t stream) const {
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

std::function<void()> through(const Ring& ring, const Frames& frames, cudaStream_t stream) {
  if (ring.chunks == 1) {
    return [&frames, ring, stream] { frames.process(0, 0, ring.total, stream); };
  }
  return [stages = std::make_shared<Pipeline>(frames, ring), stream] { stages->enqueue(stream); };
}

} // namespace

std::size_t pipeline_device_bytes(const Settings& settings) {
  std::size_t bytes = 0;
  for (const std::size_t chunk : chunk_sizes(settings)) {
    bytes = std::max(bytes, Ring(settings.total(), chunk).device_bytes());
  }
  return bytes;
}

std::function<void()> pipeline(const Frames& frames, const cuassay::Setup& setup) {
  std::vector<cuassay::Candidate> candidates;
  for (const std::size_t chunk : chunk_sizes(frames.settings())) {
    const Ring ring(frames.settings().total(), chunk);
    candidates.push_back(
        {cuassay::text("chunks of ", ring.chunk, " bytes"), through(ring, frames, setup.stream())});
  }
  return cuassay::fastest(setup, candidates);
}

} // namespace copy_overlap
