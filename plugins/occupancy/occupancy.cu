#include "occupancy.hpp"

#include <array>
#include <cuassay/cuda/reuse.hpp>

namespace occupancy {

namespace {

/// A thread does so little that a 64-bit index costs up to 2%.
template <class Index>
__global__ void square_scalar(Element* data, std::size_t count) {
  const Index index = threadIdx.x + Index{blockIdx.x} * blockDim.x;
  if (index < static_cast<Index>(count)) data[index] *= data[index];
}

constexpr std::size_t vector_width = sizeof(uint4) / sizeof(Element);

/// The last thread may have up to three elements in place of a vector. Every load precedes every
/// store, so that its warp waits for memory only once.
__global__ void square_vector(Element* data, std::size_t count) {
  const std::size_t first = cuassay::thread_index() * vector_width;
  const bool whole = first + vector_width <= count;
  const auto in_tail = [&](std::size_t i) { return !whole && first + i < count; };
  auto* const vector = reinterpret_cast<uint4*>(data + first);
  const uint4 v = whole ? *vector : uint4{};
  std::array<Element, vector_width - 1> tail{};
#pragma unroll
  for (std::size_t i = 0; i < tail.size(); ++i) {
    if (in_tail(i)) tail[i] = data[first + i];
  }
  if (whole) *vector = {v.x * v.x, v.y * v.y, v.z * v.z, v.w * v.w};
#pragma unroll
  for (std::size_t i = 0; i < tail.size(); ++i) {
    if (in_tail(i)) data[first + i] = tail[i] * tail[i];
  }
}

const std::array kernels{
    Kernel{"scalar", square_scalar<unsigned>, square_scalar<std::size_t>, 1, 0},
    // A block holds its place until its slowest load is back, so large ones waste bandwidth.
    Kernel{"vector", square_vector, square_vector, vector_width, 256},
};

struct Squares {
  std::uint64_t seed;
  CUASSAY_HOST_DEVICE Element operator()(std::size_t index) const {
    const std::uint64_t input = cuassay::random_value<Element>(seed, index);
    return static_cast<Element>(input * input);
  }
};

} // namespace

void Occupancy::describe(cuassay::Description& d) {
  d.summary("Square an array in place, and relate its launch shape to occupancy and bandwidth");
  d.choice("kernel", "One element a thread, or 16-byte accesses", kernels).default_value("vector");
  d.count("elements", "32-bit integers in the array").default_value(1'000'000).min(1);
  d.count("block_size", "Threads a block; 0 asks the occupancy calculator").default_value(0);
  d.bytes("shared_memory", "Dynamic shared memory that each block holds").default_value(0);
  d.metric("chosen_block_size", "Threads a block, as launched").integer();
  d.metric("min_grid_size", "Blocks that fill every SM once").integer();
  d.metric("blocks_per_sm", "Blocks that fit on one SM").integer();
  d.metric("occupancy", "Share of an SM's warps that those blocks fill")
      .unit("ratio")
      .higher_is_better();
  d.metric("registers", "Registers a thread").integer();
  d.metric("limiter", "What keeps more blocks off an SM: warps, blocks, registers, shared_memory")
      .text();
}

Occupancy::Occupancy(cuassay::Setup& setup)
    : kernel_(setup.choice("kernel", kernels)),
      square_(setup.count("elements") < 1U << 31U ? kernel_.square : kernel_.square_long),
      launch_(plan_launch(reinterpret_cast<const void*>(square_), setup.count("block_size"),
                          kernel_.largest_block, setup.count("shared_memory"))),
      grid_size_(cuassay::blocks(setup.count("elements"),
                                 launch_.block_size * kernel_.elements_per_thread)),
      array_(cuassay::reused<cuassay::DeviceBuffer<Element>>("array", setup.count("elements"))) {}

void Occupancy::reset(cuassay::Run& run) {
  cuassay::fill_random(output(), run.seed(), run.stream());
}

void Occupancy::run(cuassay::Run& run) {
  square_<<<grid_size_, launch_.block_size, launch_.shared_memory, run.stream()>>>(output().data(),
                                                                                   output().size());
}

void Occupancy::verify(cuassay::Check& check) {
  cuassay::equal_on_device(check, output(), Squares{check.seed()}, "array");
}

void Occupancy::report(cuassay::Report& report) {
  report.bytes(2 * output().bytes());
  report.metric("chosen_block_size", launch_.block_size);
  report.metric("min_grid_size", launch_.min_grid_size);
  report.metric("blocks_per_sm", launch_.blocks_per_sm);
  report.metric("occupancy", launch_.occupancy);
  report.metric("registers", launch_.registers);
  report.metric("limiter", launch_.limiter);
}

} // namespace occupancy
