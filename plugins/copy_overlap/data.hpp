// What the frames hold, and the kernel that transforms them. It treats each byte alone, so frames
// and chunks may have any length and alignment.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cuassay/check.hpp>
#include <cuassay/cuda/buffers.hpp>
#include <string_view>

namespace copy_overlap {

using Byte = std::uint8_t;
using Bytes = cuassay::DeviceSpan<Byte>;

/// Enqueues `work` rounds of arithmetic on each byte. Both addresses are equal modulo 16.
void transform(const Byte* input, Byte* output, std::size_t size, unsigned work,
               cudaStream_t stream);

/// The seeded bytes of all frames, end to end, after `work` rounds. With none they are the input.
class Pattern {
public:
  Pattern(std::uint64_t seed, unsigned work);

  CUASSAY_HOST_DEVICE Byte operator()(std::size_t index) const;

  void fill_device(Bytes device, cudaStream_t stream) const;
  void fill_host(Bytes host, cudaStream_t stream) const;
  void check_device(cuassay::Check& check, Bytes device, std::string_view name) const;
  void check_host(cuassay::Check& check, Bytes host, std::string_view name) const;

private:
  [[nodiscard]] Pattern from(std::size_t offset) const;

  std::uint64_t seed_;
  std::size_t offset_ = 0;
  Byte factor_ = 1, addend_ = 0; // All the rounds, composed into one.
  Byte flip_;
};

void poison_device(Bytes device, cudaStream_t stream);
void poison_host(Bytes host, cudaStream_t stream);

} // namespace copy_overlap
