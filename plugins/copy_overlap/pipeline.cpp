#include "pipeline.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cuassay/cuda/device.hpp>
#include <cuassay/cuda/side_stream.hpp>
#include <cuassay/cuda/trial.hpp>

namespace copy_overlap {

namespace {

constexpr std::size_t kib = 1024;
constexpr std::size_t mib = 1024 * kib;

constexpr std::size_t ring_bytes = 256 * mib;
constexpr std::size_t least_chunk = 512 * kib; // The bus moves less faster than the host enqueues.
constexpr std::size_t granule = 64 * kib;

/// One direction idles for a chunk's time at each end of the run, and every chunk costs as much as
/// moving `fixed_cost` more bytes. The sum of the two is least at the geometric mean.
std::size_t balanced_chunk(std::size_t total, double fixed_cost) {
  const auto mean = static_cast<std::size_t>(std::sqrt(static_cast<double>(total) * fixed_cost));
  return std::max(mean / granule * granule, least_chunk);
}

enum class Shape {
  even,
  /// Small at both ends, where the kernel or one direction idles.
  tapered,
  /// For a link on which the download is the slower direction, as it also carries the upload's
  /// requests. It starts early, and takes larger chunks as the upload draws ahead.
  growing,
};

/// A way to cut up the bytes, and the ring of slots in device memory that the chunks pass through.
class Ring {
public:
  Ring(std::size_t total, std::size_t largest, Shape shape)
      : total_(total), largest_(std::min(largest, total)), shape_(shape) {
    // Counting an even cut chunk by chunk would be slow where chunks are tiny.
    if (shape == Shape::even) chunks_ = cuassay::ceil_div(total, largest_);
    for (std::size_t at = 0; shape != Shape::even && at < total; at += size_at(at)) ++chunks_;
    slots_ = std::clamp<std::size_t>(cuassay::ceil_div(ring_bytes, largest_), 4, 1024);
    if (slots_ >= cuassay::ceil_div(total, largest_)) slots_ = chunks_;
  }

  [[nodiscard]] std::size_t size_at(std::size_t offset) const {
    const std::size_t left = total_ - offset;
    if (shape_ == Shape::even) return std::min(largest_, left);
    // Any faster growth, and the download would wait for each next chunk.
    const std::size_t wanted =
        shape_ == Shape::tapered ? mib + std::min(offset, left) / 8 : largest_ / 3 + offset / 30;
    const std::size_t size = std::min(largest_, std::max(wanted / granule * granule, least_chunk));
    return left < size + least_chunk && left <= largest_ ? left : std::min(size, left);
  }

  /// Where the chunk of this index, which starts at `offset` on the host, lies on the device.
  [[nodiscard]] std::size_t place(std::size_t index, std::size_t offset) const {
    return slots_ == chunks_ ? offset : index % slots_ * largest_;
  }

  [[nodiscard]] std::size_t chunks() const { return chunks_; }
  [[nodiscard]] std::size_t slots() const { return slots_; }
  [[nodiscard]] std::size_t device_bytes() const {
    return slots_ == chunks_ ? total_ : slots_ * largest_;
  }
  [[nodiscard]] std::string name() const {
    constexpr std::array shapes{"even", "tapered", "growing"};
    return cuassay::text(shapes.at(static_cast<std::size_t>(shape_)), " chunks of up to ", largest_,
                         " bytes");
  }

private:
  std::size_t total_, largest_;
  Shape shape_;
  std::size_t chunks_ = 0, slots_ = 0;
};

/// The cuts that may be the fastest.
std::vector<Ring> rings_to_try(const Settings& settings) {
  const std::size_t total = settings.total();
  if (settings.chunk_size != 0) return {{total, settings.chunk_size, Shape::even}};
  // A pageable copy blocks the host, so nothing overlaps and smaller chunks only cost more.
  if (!settings.pinned) return {{total, std::max(settings.frame_size, 16 * mib), Shape::even}};
  const Ring usual(total, balanced_chunk(total, 400 * kib), Shape::tapered);
  constexpr unsigned kernel_matters = 100;
  if (total <= least_chunk || total > ring_bytes || settings.work > kernel_matters) return {usual};
  return {usual,
          {total, balanced_chunk(total, 700 * kib), Shape::growing},
          {total, balanced_chunk(total, 96 * kib), Shape::even},
          // Where the two directions share a bottleneck in the host, each fills the other's gaps
          // between copies, so chunks are nearly free.
          {total, balanced_chunk(total, 4 * kib), Shape::even}};
}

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
  return cuassay::fastest(setup, candidates);
}

} // namespace copy_overlap
