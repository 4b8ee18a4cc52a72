// The device's own limits: the bandwidth of a copy, and the latency of a launch.
#include <cstdint>
#include <cuassay/cuda.hpp>

namespace {

using Word = std::uint32_t;

__global__ void copy_word(Word* target, const Word* source) { *target = *source; }

class DeviceCopy {
public:
  static void describe(cuassay::Description& d) {
    d.summary("Copies within device memory");
    d.count("words", "32-bit words to copy; a single one is copied by the smallest kernel")
        .default_value(1 << 28)
        .min(1);
  }

  explicit DeviceCopy(cuassay::Setup& setup)
      : source_(setup.count("words")), target_(source_.size()) {
    cuassay::fill_random(source_, setup.seed(), setup.stream());
  }

  void reset(cuassay::Run& run) { cuassay::poison(target_, run.stream()); }

  void run(cuassay::Run& run) {
    if (source_.size() == 1) {
      copy_word<<<1, 1, 0, run.stream()>>>(target_.data(), source_.data());
    } else {
      CUASSAY_CUDA(cudaMemcpyAsync(target_.data(), source_.data(), source_.bytes(),
                                   cudaMemcpyDeviceToDevice, run.stream()));
    }
  }

  void verify(cuassay::Check& check) {
    cuassay::equal_on_device(check, target_, cuassay::RandomSequence<Word>{check.seed()});
  }

  void report(cuassay::Report& report) { report.bytes(source_.bytes() + target_.bytes()); }

private:
  cuassay::DeviceBuffer<Word> source_, target_;
};

} // namespace

CUASSAY_PLUGIN("device_copy", DeviceCopy)
