#include "pipeline.hpp"

#include <algorithm>
#include <cmath>
#include <cuassay/cuda/device.hpp>
#include <cuassay/cuda/side_stream.hpp>

namespace copy_overlap {

namespace {

/// One direction idles for a chunk's time at each end of the run, and every chunk costs as much
/// as moving some fixed number of bytes. The sum of the two is least at their geometric mean.
std::size_t chunk_size(const Settings& settings) {
  constexpr double fixed_cost = 128 << 10;
  const std::size_t total = settings.total();
  if (settings.chunk_size != 0) return std::min(settings.chunk_size, total);
  const auto best = static_cast<std::size_t>(std::sqrt(static_cast<double>(total) * fixed_cost));
  constexpr std::size_t page = 4096;
  const std::size_t chunks = std::max<std::size_t>(total / best, 1);
  return std::min(cuassay::ceil_div(total, chunks * page) * page, total);
}

std::size_t slot_count(const Settings& settings) {
  return std::min(settings.streams, cuassay::ceil_div(settings.total(), chunk_size(settings)));
}

} // namespace

std::size_t pipeline_device_bytes(const Settings& settings) {
  return cuassay::checked_product(slot_count(settings), chunk_size(settings));
}

std::function<void()> pipeline(const Frames& frames, cudaStream_t stream) {
  const Settings& settings = frames.settings();
  return [&frames, stream, total = settings.total(), chunk = chunk_size(settings),
          side = cuassay::side_streams(slot_count(settings) - 1)] {
    for (std::size_t offset = 0; offset < total; offset += chunk) {
      const std::size_t slot = offset / chunk % (side->size() + 1);
      frames.process(offset, slot * chunk, std::min(chunk, total - offset),
                     slot == 0 ? stream : (*side)[slot - 1].get());
    }
    for (const cuassay::SideStream& lane : *side) lane.join(stream);
  };
}

} // namespace copy_overlap
