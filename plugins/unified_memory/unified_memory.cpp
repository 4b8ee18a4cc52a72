#include "unified_memory.hpp"

#include <cuassay/cuda/reuse.hpp>

namespace unified_memory {

namespace {

/// n, once it is known that the host can hold x, y, a, b, c and the product as read.
std::size_t side_that_fits(const cuassay::Parameters& parameters) {
  constexpr std::size_t host_matrices = 6;
  const std::size_t n = parameters.count("n");
  cuassay::require_host_memory(
      cuassay::checked_product(cuassay::checked_product(n, n), host_matrices * sizeof(float)));
  return n;
}

} // namespace

void UnifiedMemory::describe(cuassay::Description& d) {
  d.summary("Multiply matrices that the host writes and reads, under each way of sharing memory");
  d.timing(cuassay::Timing::wall);
  d.choice("strategy", "How the matrices are allocated and moved", strategies)
      .default_value("pinned_pipelined");
  d.count("n", "Rows and columns of each matrix").default_value(1024).min(1);
  d.choice("kernel", "A shared-memory kernel, or cuBLAS in true FP32", kernels)
      .default_value("cublas");
  d.metric("host_write_time", "The host writes A and B").phase();
  d.metric("upload_time", "Until A and B have been moved to the device").phase();
  d.metric("kernel_time", "From then until the product is complete").phase();
  d.metric("download_time", "From then until the host knows that it can read C").phase();
  d.metric("host_read_time", "The host reads C").phase();
  d.metric("device_time", "Upload, kernel and download together").unit("s").lower_is_better();
}

cuassay::Needs UnifiedMemory::needs(const cuassay::Parameters& parameters) {
  return parameters.choice("strategy", strategies).needs;
}

UnifiedMemory::UnifiedMemory(cuassay::Setup& setup)
    : UnifiedMemory(setup, setup.choice("strategy", strategies)) {}

UnifiedMemory::UnifiedMemory(cuassay::Setup& setup, const Strategy& strategy)
    : n_(side_that_fits(setup)),
      problem_(cuassay::cached(
          "problem", [&] { return Problem(n_, setup.seed(), setup.stream()); }, n_, setup.seed())),
      round_trip_(setup, strategy, n_, setup.choice("kernel", kernels)),
      product_(cuassay::reused<cuassay::PageableBuffer<float>>("product", n_ * n_)) {}

void UnifiedMemory::reset(cuassay::Run& /*run*/) {
  ++turn_;
  round_trip_.poison(product_->data());
}

void UnifiedMemory::run(cuassay::Run& /*run*/) {
  round_trip_.run(problem_->left(turn_), problem_->right(turn_), product_->data());
}

void UnifiedMemory::after_sample(cuassay::Run& run) {
  const Phases phases = round_trip_.phases();
  run.metric("host_write_time", phases.host_write);
  run.metric("upload_time", phases.upload);
  run.metric("kernel_time", phases.kernel);
  run.metric("download_time", phases.download);
  run.metric("host_read_time", phases.host_read);
  run.metric("device_time", phases.upload + phases.kernel + phases.download);
}

void UnifiedMemory::verify(cuassay::Check& check) {
  problem_->verify(check, turn_, product_->data());
}

void UnifiedMemory::report(cuassay::Report& report) {
  report.bytes(3 * product_->bytes());
  report.operations(2 * n_ * n_ * n_);
}

} // namespace unified_memory
