#include "data.hpp"

#include <algorithm>
#include <cuassay/cuda/compare.cuh>

namespace copy_overlap {

namespace {

// One round takes a byte x to factor x + addend, modulo 256.
constexpr unsigned round_factor = 77;
constexpr unsigned round_addend = 31;
// After 256 rounds every byte is back where it began. Flipping these bits at the end keeps a mere
// copy from passing then.
constexpr unsigned final_flip = 0x5a5a5a5a;

constexpr unsigned threads = 256;
constexpr std::size_t cell = sizeof(uint4);

/// One round on four bytes, two at a time so that no carry reaches a neighbour.
__device__ unsigned one_round(unsigned word) {
  constexpr unsigned even = 0x00ff00ff;
  const auto pair = [](unsigned bytes) {
    return ((bytes & even) * round_factor + round_addend * 0x00010001U) & even;
  };
  return pair(word) | pair(word >> 8U) << 8U;
}

/// Each thread takes what an aligned 16-byte cell holds of the range from `begin` to `end`.
__global__ void __launch_bounds__(threads)
    transform_kernel(const Byte* input, Byte* output, std::size_t begin, std::size_t end,
                     unsigned work) {
  const std::size_t first = cuassay::thread_index() * cell;
  if (first >= end) return;
  const bool whole = first >= begin && first + cell <= end;
  const auto inside = [&](std::size_t i) { return first + i >= begin && first + i < end; };
  uint4 v{};
  if (whole) {
    v = *reinterpret_cast<const uint4*>(input + first);
  } else {
#pragma unroll
    for (std::size_t i = 0; i < cell; ++i) {
      if (inside(i)) reinterpret_cast<Byte*>(&v)[i] = input[first + i];
    }
  }
  for (unsigned round = 0; round < work; ++round) {
    v = {one_round(v.x), one_round(v.y), one_round(v.z), one_round(v.w)};
  }
  v = {v.x ^ final_flip, v.y ^ final_flip, v.z ^ final_flip, v.w ^ final_flip};
  if (whole) {
    *reinterpret_cast<uint4*>(output + first) = v;
  } else {
#pragma unroll
    for (std::size_t i = 0; i < cell; ++i) {
      if (inside(i)) output[first + i] = reinterpret_cast<const Byte*>(&v)[i];
    }
  }
}

/// The GPU fills and checks host memory through a staging buffer, several times faster than a CPU
/// core would. Calls `visit(offset, staged)` for each piece.
template <class Visit>
void for_each_piece(Bytes host, const Visit& visit) {
  constexpr std::size_t piece = std::size_t{32} << 20U;
  const auto staging =
      cuassay::cached("staging", [] { return cuassay::DeviceBuffer<Byte>(piece); });
  for (std::size_t offset = 0; offset < host.size(); offset += piece) {
    visit(offset, Bytes(staging->data(), std::min(piece, host.size() - offset)));
  }
}

} // namespace

void transform(const Byte* input, Byte* output, std::size_t size, unsigned work,
               cudaStream_t stream) {
  const std::size_t skew = reinterpret_cast<std::uintptr_t>(input) % cell;
  transform_kernel<<<cuassay::blocks(skew + size, threads * cell), threads, 0, stream>>>(
      input - skew, output - skew, skew, skew + size, work);
  cuassay::check_cuda(cudaGetLastError(), "a launch");
}

Pattern::Pattern(std::uint64_t seed, unsigned work)
    : seed_(seed), flip_(work == 0 ? 0 : static_cast<Byte>(final_flip)) {
  for (unsigned round = 0; round < work; ++round) {
    factor_ = static_cast<Byte>(factor_ * round_factor);
    addend_ = static_cast<Byte>(addend_ * round_factor + round_addend);
  }
}

CUASSAY_HOST_DEVICE Byte Pattern::operator()(std::size_t index) const {
  const Byte input = cuassay::random_value<Byte>(seed_, offset_ + index);
  return static_cast<Byte>((input * factor_ + addend_) ^ flip_);
}

Pattern Pattern::from(std::size_t offset) const {
  Pattern rest = *this;
  rest.offset_ += offset;
  return rest;
}

void Pattern::fill_device(Bytes device, cudaStream_t stream) const {
  cuassay::generate(device, *this, stream);
}

void Pattern::fill_host(Bytes host, cudaStream_t stream) const {
  for_each_piece(host, [&](std::size_t offset, Bytes staged) {
    from(offset).fill_device(staged, stream);
    cuassay::download(host.data() + offset, staged.data(), staged.size(), stream);
  });
}

void Pattern::check_device(cuassay::Check& check, Bytes device, std::string_view name) const {
  cuassay::equal_on_device(check, device, *this, name);
}

void Pattern::check_host(cuassay::Check& check, Bytes host, std::string_view name) const {
  for_each_piece(host, [&](std::size_t offset, Bytes staged) {
    cuassay::upload(staged.data(), host.data() + offset, staged.size(), check.stream());
    from(offset).check_device(check, staged,
                              offset == 0 ? name : cuassay::text('(', name, " + ", offset, ')'));
  });
}

void poison_device(Bytes device, cudaStream_t stream) { cuassay::poison(device, stream); }

void poison_host(Bytes host, cudaStream_t stream) {
  for_each_piece(host, [&](std::size_t offset, Bytes staged) {
    if (offset == 0) cuassay::poison(staged, stream);
    cuassay::download(host.data() + offset, staged.data(), staged.size(), stream);
  });
}

} // namespace copy_overlap
