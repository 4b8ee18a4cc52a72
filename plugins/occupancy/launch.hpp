#pragma once

#include <cstddef>
#include <string_view>

namespace occupancy {

/// A kernel's block shape, and how much of an SM it can fill.
struct Launch {
  int block_size;
  std::size_t shared_memory; // Dynamic, in bytes a block.
  int min_grid_size;
  int blocks_per_sm;
  int registers;
  double occupancy;
  std::string_view limiter;
};

/// A `block_size` of 0 asks the occupancy calculator, for at most `largest_block` threads unless
/// that is 0. Skips a shape that the device cannot launch.
Launch plan_launch(const void* kernel, std::size_t block_size, int largest_block,
                   std::size_t shared_memory);

} // namespace occupancy
