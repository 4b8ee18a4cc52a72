#include "kernels.hpp"

#include <cuassay/cuda/cooperative.hpp>
#include <cuassay/cuda/fill.cuh>

namespace concurrent_kernels {

namespace {

constexpr unsigned join_threads = 128;

__device__ unsigned sm_id() {
  unsigned id = 0;
  asm volatile("mov.u32 %0, %%smid;" : "=r"(id));
  return id;
}

__global__ void timed_kernel(Record* record, const Record* last_join, std::uint64_t seed,
                             std::size_t kernel, unsigned long long nanoseconds) {
  const unsigned long long start = cuassay::global_time();
  const std::uint64_t carry = last_join == nullptr ? seed : last_join->value;
  while (cuassay::global_time() - start < nanoseconds) {}
  __syncthreads();
  if (threadIdx.x != 0) return;
  if (blockIdx.x == 0) record->sm = sm_id();
  atomicAdd(&record->value, cuassay::random_bits(carry, kernel));
  atomicMin(&record->start, start);
  atomicMax(&record->end, cuassay::global_time());
}

__global__ void join_kernel(Record* layer, std::size_t kernels) {
  Record& own = layer[kernels];
  const unsigned long long start = cuassay::global_time();
  unsigned long long sum = 0;
  for (std::size_t k = threadIdx.x; k < kernels; k += join_threads) sum += layer[k].value;
  for (int offset = warpSize / 2; offset > 0; offset /= 2)
    sum += __shfl_down_sync(~0U, sum, offset);
  if (threadIdx.x % warpSize == 0) atomicAdd(&own.value, sum);
  __syncthreads();
  if (threadIdx.x != 0) return;
  own.sm = sm_id();
  own.start = start;
  own.end = cuassay::global_time();
}

__global__ void empty_kernel() {}

struct Blank {
  CUASSAY_HOST_DEVICE Record operator()(std::size_t /*index*/) const { return {}; }
};

} // namespace

Workload::Workload(const Shape& shape, std::uint64_t seed)
    : shape_(shape), seed_(seed),
      records_(cuassay::checked_product(shape.layers, shape.kernels + 1)) {}

std::size_t Workload::resident_blocks() const {
  return cuassay::resident_blocks(timed_kernel, shape_.threads);
}

void Workload::clear(cudaStream_t stream) const { cuassay::generate(records_, Blank{}, stream); }

void Workload::launch_timed(std::size_t layer, std::size_t kernel, cudaStream_t stream) const {
  const Record* last_join = layer == 0 ? nullptr : records_.data() + shape_.join_index(layer - 1);
  timed_kernel<<<shape_.blocks, shape_.threads, 0, stream>>>(
      records_.data() + shape_.index(layer, kernel), last_join, seed_, kernel, shape_.nanoseconds);
}

void Workload::launch_join(std::size_t layer, cudaStream_t stream) const {
  join_kernel<<<1, join_threads, 0, stream>>>(records_.data() + shape_.index(layer, 0),
                                              shape_.kernels);
}

void launch_empty_kernel(cudaStream_t stream) { empty_kernel<<<1, 1, 0, stream>>>(); }

} // namespace concurrent_kernels
