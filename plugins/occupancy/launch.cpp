#include "launch.hpp"

#include <cuassay/cuda/device.hpp>
#include <utility>

namespace occupancy {

namespace {

using cuassay::blocks_per_sm;
using cuassay::device_attribute;

void allow_shared_memory(const void* kernel, const cudaFuncAttributes& attributes,
                         std::size_t bytes) {
  const int limit = device_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin);
  if (std::cmp_greater(bytes, limit)) {
    throw cuassay::Skip(
        cuassay::text("needs ", bytes, " bytes of shared memory, and a block may have ", limit));
  }
  if (std::cmp_greater(bytes, attributes.maxDynamicSharedSizeBytes)) {
    CUASSAY_CUDA(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, limit));
  }
}

/// The first resource that one more block would exceed.
std::string_view find_limiter(const void* kernel, const Launch& launch, int blocks_by_warps) {
  if (launch.blocks_per_sm == blocks_by_warps) return "warps";
  if (launch.blocks_per_sm == device_attribute(cudaDevAttrMaxBlocksPerMultiprocessor)) {
    return "blocks";
  }
  const bool more_without = blocks_per_sm(kernel, launch.block_size) > launch.blocks_per_sm;
  return more_without ? "shared_memory" : "registers";
}

} // namespace

Launch plan_launch(const void* kernel, std::size_t block_size, int largest_block,
                   std::size_t shared_memory) {
  cudaFuncAttributes attributes{};
  CUASSAY_CUDA(cudaFuncGetAttributes(&attributes, kernel));
  allow_shared_memory(kernel, attributes, shared_memory);

  Launch launch{.shared_memory = shared_memory, .registers = attributes.numRegs};
  CUASSAY_CUDA(cudaOccupancyMaxPotentialBlockSize(&launch.min_grid_size, &launch.block_size, kernel,
                                                  shared_memory, largest_block));
  if (block_size != 0) launch.block_size = static_cast<int>(cuassay::block_threads(block_size));
  launch.blocks_per_sm = blocks_per_sm(kernel, launch.block_size, shared_memory);
  if (block_size != 0) {
    launch.min_grid_size = launch.blocks_per_sm * device_attribute(cudaDevAttrMultiProcessorCount);
  }

  const int warp_size = device_attribute(cudaDevAttrWarpSize);
  const int block_warps = (launch.block_size + warp_size - 1) / warp_size;
  const int sm_warps = device_attribute(cudaDevAttrMaxThreadsPerMultiProcessor) / warp_size;
  launch.occupancy = static_cast<double>(launch.blocks_per_sm * block_warps) / sm_warps;
  launch.limiter = find_limiter(kernel, launch, sm_warps / block_warps);
  return launch;
}

} // namespace occupancy
