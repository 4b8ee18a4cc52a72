#include <cuassay/cuda.hpp>

__global__ void add(const float* x, const float* y, float* sum, std::size_t n) {
  const std::size_t i = cuassay::thread_index();
  if (i < n) sum[i] = x[i] + y[i];
}

class VectorAdd {
public:
  static void describe(cuassay::Description& d) {
    d.summary("Add two vectors");
    d.count("elements", "Length of each vector").default_value(1 << 20).min(1);
    d.count("block_size", "Threads in a block").default_value(256).min(1).max(1024);
  }

  // Once for each point: allocate, and fill the inputs.
  explicit VectorAdd(cuassay::Setup& setup)
      : n_(setup.count("elements")), block_size_(setup.count("block_size")), x_(n_), y_(n_),
        sum_(n_) {
    cuassay::fill_random(x_, setup.seed(), setup.stream());
    cuassay::fill_random(y_, setup.seed() + 1, setup.stream());
  }

  // Before each sample, so that an earlier sample's output cannot pass the check.
  void reset(cuassay::Run& run) { cuassay::poison(sum_, run.stream()); }

  // This alone is timed. Put all the work on run.stream().
  void run(cuassay::Run& run) {
    const unsigned blocks = cuassay::blocks(n_, block_size_);
    add<<<blocks, block_size_, 0, run.stream()>>>(x_.data(), y_.data(), sum_.data(), n_);
  }

  // A point that fails this gets no timings.
  void verify(cuassay::Check& check) {
    const auto x = x_.to_host();
    const auto y = y_.to_host();
    check.near(sum_.to_host(), [&](std::size_t i) { return x[i] + y[i]; });
  }

  // From the bytes moved, the runner derives the column `bandwidth`.
  void report(cuassay::Report& report) { report.bytes(x_.bytes() + y_.bytes() + sum_.bytes()); }

private:
  std::size_t n_, block_size_;
  cuassay::DeviceBuffer<float> x_, y_, sum_;
};

CUASSAY_PLUGIN("my_plugin", VectorAdd)
