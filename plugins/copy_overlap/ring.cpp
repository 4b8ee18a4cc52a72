#include "ring.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cuassay/cuda/device.hpp>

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

bool cut_alike(const Ring& a, const Ring& b, std::size_t total) {
  for (std::size_t at = 0; at < total; at += a.size_at(at)) {
    if (a.size_at(at) != b.size_at(at)) return false;
  }
  return true;
}

} // namespace

Ring::Ring(std::size_t total, std::size_t largest, Shape shape)
    : total_(total), largest_(std::min(largest, total)), shape_(shape) {
  // Counting an even cut chunk by chunk would be slow where chunks are tiny.
  if (shape == Shape::even) chunks_ = cuassay::ceil_div(total, largest_);
  for (std::size_t at = 0; shape != Shape::even && at < total; at += size_at(at)) ++chunks_;
  slots_ = std::clamp<std::size_t>(cuassay::ceil_div(ring_bytes, largest_), 4, 1024);
  if (slots_ >= cuassay::ceil_div(total, largest_)) slots_ = chunks_;
}

std::size_t Ring::size_at(std::size_t offset) const {
  const std::size_t left = total_ - offset;
  if (shape_ == Shape::even) return std::min(largest_, left);
  // Any faster growth, and the download would wait for each next chunk.
  const std::size_t wanted =
      shape_ == Shape::tapered ? mib + std::min(offset, left) / 8 : largest_ / 3 + offset / 30;
  const std::size_t size = std::min(largest_, std::max(wanted / granule * granule, least_chunk));
  return left < size + least_chunk && left <= largest_ ? left : std::min(size, left);
}

std::string Ring::name() const {
  constexpr std::array shapes{"even", "tapered", "growing"};
  return cuassay::text(shapes.at(static_cast<std::size_t>(shape_)), " chunks of up to ", largest_,
                       " bytes");
}

std::vector<Ring> rings_to_try(const Settings& settings) {
  const std::size_t total = settings.total();
  if (settings.chunk_size != 0) return {{total, settings.chunk_size, Shape::even}};
  // A pageable copy blocks the host, so nothing overlaps and smaller chunks only cost more.
  if (!settings.pinned) return {{total, std::max(settings.frame_size, 16 * mib), Shape::even}};

  std::vector<Ring> rings{{total, balanced_chunk(total, 400 * kib), Shape::tapered}};
  // The longer the run, the less the cut matters and the more a trial costs.
  constexpr unsigned kernel_matters = 100;
  if (total > ring_bytes || settings.work > kernel_matters) return rings;
  const auto add = [&](double fixed_cost, Shape shape) {
    const Ring ring(total, balanced_chunk(total, fixed_cost), shape);
    const auto is_alike = [&](const Ring& other) { return cut_alike(ring, other, total); };
    if (std::ranges::none_of(rings, is_alike)) rings.push_back(ring);
  };
  add(700 * kib, Shape::growing);
  add(96 * kib, Shape::even);
  // Where the two directions share a bottleneck in the host, each fills the other's gaps between
  // copies, so chunks are nearly free.
  add(4 * kib, Shape::even);
  return rings;
}

} // namespace copy_overlap
