// Passes x between all blocks through L2. Each word says itself whether it is new, so an exchange
// is one store and one load, with no barrier or fence.
#pragma once

#include <cuassay/cuda/cooperative.hpp>

#include "jacobi/gpu/warp.cuh"

namespace jacobi {

/// Two slots suffice: nobody can send iterate k + 2 before every block has sent k + 1, and so has
/// finished with k. One bit then tells a slot's new word from its old one. It is the exponent's
/// highest, which a scale frees without loss for zero and all magnitudes from 2^-958 to 2^64.
struct GridExchange {
  using Word = unsigned long long;

  Word* words; ///< Two slots, `pitch` apart. All bits are set before the solve.
  unsigned size;
  unsigned pitch;

  /// An element of iterate k, from 1.
  __device__ void send(unsigned k, unsigned index, double value) const {
    const Word bits = static_cast<Word>(__double_as_longlong(value / scale));
    asm volatile("st.relaxed.gpu.global.u64 [%0], %1;" ::"l"(slot(k) + index),
                 "l"((bits & ~lap_bit) | lap(k))
                 : "memory");
  }

  /// The block's threads share out iterate k, and call `use(index, value)` for each element.
  template <unsigned Threads, unsigned Batch, class Use>
  __device__ void receive(unsigned k, const Use& use) const {
    for (unsigned first = threadIdx.x; first < size; first += Batch * Threads) {
      Word batch[Batch];
#pragma unroll
      for (unsigned b = 0; b < Batch; ++b) batch[b] = first + b * Threads < size ? ~lap(k) : lap(k);
      const auto is_new = [&](Word word) { return (word & lap_bit) == lap(k); };
      cuassay::poll([&] {
#pragma unroll
        for (unsigned b = 0; b < Batch; ++b) {
          if (!is_new(batch[b])) batch[b] = load(slot(k) + first + std::size_t{b} * Threads);
        }
        bool complete = true;
#pragma unroll
        for (const Word word : batch) complete &= is_new(word);
        return complete;
      });
#pragma unroll
      for (unsigned b = 0; b < Batch; ++b) {
        const double value = __longlong_as_double(static_cast<long long>(batch[b] & ~lap_bit));
        if (first + b * Threads < size) use(first + b * Threads, value * scale);
      }
    }
  }

private:
  static constexpr Word lap_bit = 1ULL << 62U;
  static constexpr double scale = 0x1p64;

  [[nodiscard]] __device__ Word* slot(unsigned k) const {
    return k % 2 == 0 ? words : words + pitch;
  }
  __device__ static Word lap(unsigned k) { return (k - 1) / 2 % 2 == 0 ? 0 : lap_bit; }

  __device__ static Word load(const Word* address) {
    Word word = 0;
    asm volatile("ld.relaxed.gpu.global.u64 %0, [%1];" : "=l"(word) : "l"(address) : "memory");
    return word;
  }
};

} // namespace jacobi
