#pragma once

#include "launch.hpp"

#include <cstdint>
#include <cuassay/cuda.hpp>
#include <memory>

namespace occupancy {

using Element = std::uint32_t;

using Square = void (*)(Element* data, std::size_t count);

struct Kernel {
  std::string_view name;
  Square square, square_long; ///< The second is for 2^31 elements and more.
  std::size_t elements_per_thread;
  int largest_block; ///< That the calculator may choose; 0 for no limit.
};

/// Squares an array in place, with a given launch shape or the occupancy calculator's.
class Occupancy {
public:
  static void describe(cuassay::Description& d);
  explicit Occupancy(cuassay::Setup& setup);
  void reset(cuassay::Run& run);
  void run(cuassay::Run& run);
  void verify(cuassay::Check& check);
  void report(cuassay::Report& report);

protected:
  [[nodiscard]] const cuassay::DeviceBuffer<Element>& output() const { return *array_; }

private:
  Kernel kernel_;
  Square square_;
  Launch launch_;
  unsigned grid_size_;
  std::shared_ptr<cuassay::DeviceBuffer<Element>> array_;
};

} // namespace occupancy
