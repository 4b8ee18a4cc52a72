#include "pipelined.hpp"

#include "schedule.hpp"
#include "stopwatch.hpp"

#include <algorithm>
#include <cuassay/cuda/copy.hpp>
#include <cuassay/cuda/side_stream.hpp>
#include <limits>

namespace unified_memory {

namespace {

View part(const View& matrix, const Block& block) {
  return matrix.block(block.row, block.column, block.height, block.width);
}

/// Uploads go on the runner's stream and downloads on another. Multiplications take turns on two
/// more, since one block is often too small to fill the device.
class Pipeline {
public:
  Pipeline(const Job& job, const Cut& cut)
      : job_(&job), steps_(schedule(job.matrices.c.host.rows, cut)), direct_(cut.direct),
        target_(job.matrices.c.device), side_(cuassay::side_streams(3)) {
    if (direct_) CUASSAY_CUDA(cudaHostGetDevicePointer(&target_.data, job.matrices.c.host.data, 0));
  }

  void operator()() const {
    if (steps_.size() == 2) {
      on_one_stream();
    } else {
      overlapped();
    }
  }

private:
  void on_one_stream() const {
    for (const Step& step : steps_) upload(step);
    job_->uploaded.record(job_->stream);
    multiply(steps_.back(), job_->stream);
    job_->multiplied.record(job_->stream);
    if (!direct_) download(steps_.back(), job_->stream);
  }

  void overlapped() const {
    const cuassay::SideStream& back = (*side_)[2];
    upload(steps_.front());
    for (std::size_t i = 1; i < steps_.size(); ++i) {
      const cuassay::SideStream& compute = (*side_)[i % 2];
      upload(steps_[i]);
      job_->uploaded.link(job_->stream, compute);
      multiply(steps_[i], compute);
      if (i + 1 == steps_.size()) {
        compute.follow((*side_)[1 - i % 2]);
        job_->multiplied.link(compute, direct_ ? job_->stream : back.get());
      } else if (!direct_) {
        back.follow(compute);
      }
      if (!direct_) download(steps_[i], back);
    }
    if (!direct_) back.join(job_->stream);
  }

  void upload(const Step& step) const {
    const Matrix& matrix = step.of_a ? job_->matrices.a : job_->matrices.b;
    cuassay::upload(part(matrix.device, step.panel), part(matrix.host, step.panel), job_->stream);
  }

  void multiply(const Step& step, cudaStream_t stream) const {
    const auto [row, column, height, width] = step.product;
    const std::size_t n = target_.rows;
    job_->multiply(job_->matrices.a.device.block(row, 0, height, n),
                   job_->matrices.b.device.block(0, column, n, width), part(target_, step.product),
                   stream);
  }

  void download(const Step& step, cudaStream_t stream) const {
    cuassay::download(part(job_->matrices.c.host, step.product), part(target_, step.product),
                      stream);
  }

  const Job* job_;
  std::vector<Step> steps_;
  bool direct_;
  View target_; // Where the kernel writes c.
  cuassay::SideStreams side_;
};

/// The least of a few runs. The first also loads kernels, so there are always two.
double trial_time(const Pipeline& pipeline, cudaStream_t stream) {
  constexpr double budget = 2e-3;
  constexpr int max_runs = 8;
  double least = std::numeric_limits<double>::infinity();
  for (int runs = 0; runs < 2 || (runs < max_runs && (runs - 1) * least < budget); ++runs) {
    least = std::min(least, seconds_of([&] {
                       pipeline();
                       CUASSAY_CUDA(cudaStreamSynchronize(stream));
                     }));
  }
  return least;
}

} // namespace

// The best cut depends on the kernel, and on how well this host's bus carries both directions at
// once, which no attribute tells. So each is tried.
std::function<void()> pipelined(const Job& job) {
  const std::vector<Cut> cuts = cuts_to_try(job.matrices.c.host.rows);
  std::vector<double> times;
  for (const Cut& cut : cuts) {
    times.push_back(trial_time(Pipeline(job, cut), job.stream));
    job.runner.log(cuassay::text("trial of ", cut.row_panels, " x ", cut.column_panels,
                                 " panels, taper ", cut.taper, cut.direct ? ", direct: " : ": ",
                                 static_cast<long long>(times.back() * 1e6), " us"));
  }
  return Pipeline(job, cuts[std::ranges::min_element(times) - times.begin()]);
}

} // namespace unified_memory
