#include "pipelined.hpp"

#include "schedule.hpp"

#include <algorithm>
#include <cuassay/cuda/copy.hpp>
#include <cuassay/cuda/side_stream.hpp>
#include <cuassay/cuda/trial.hpp>

namespace unified_memory {

namespace {

View part(const View& matrix, const Block& block) {
  return matrix.block(block.row, block.column, block.height, block.width);
}

/// The host's copy, as kernels address it.
View mapped(const Matrix& matrix) {
  View view = matrix.host;
  CUASSAY_CUDA(cudaHostGetDevicePointer(&view.data, matrix.host.data, 0));
  return view;
}

/// Uploads go on the runner's stream and downloads on another. Multiplications take turns on two
/// more, since one block is often too small to fill the device.
class Pipeline {
public:
  Pipeline(const Job& job, const Cut& cut)
      : job_(&job), n_(job.matrices.c.host.rows), steps_(schedule(n_, cut)),
        first_direct_(steps_.size() - cut.direct), mapped_c_(mapped(job.matrices.c)),
        side_(cuassay::side_streams(3)) {}

  void operator()() const {
    upload(0);
    if (steps_.size() == 2) {
      on_one_stream();
    } else {
      overlapped();
    }
  }

private:
  void on_one_stream() const {
    upload(1);
    job_->uploaded.record(job_->stream);
    multiply(1, job_->stream);
    job_->multiplied.record(job_->stream);
    if (needs_download(1)) download(1, job_->stream);
  }

  void overlapped() const {
    const cuassay::SideStream& back = (*side_)[2];
    const std::size_t last = steps_.size() - 1;
    for (std::size_t i = 1; i <= last; ++i) {
      // Steps that add to one block must share a stream.
      const bool partial = steps_[i].end_term - steps_[i].first_term < n_;
      const std::size_t lane = partial ? 0 : i % 2;
      const cuassay::SideStream& compute = (*side_)[lane];
      upload(i);
      if (i == last) {
        job_->uploaded.link(job_->stream, compute);
      } else {
        compute.follow(job_->stream);
      }
      multiply(i, compute);
      if (needs_download(i)) {
        back.follow(compute);
        download(i, back);
      }
      if (i == last) {
        compute.follow((*side_)[1 - lane]);
        job_->multiplied.link(compute, job_->stream);
      }
    }
    back.join(job_->stream);
  }

  [[nodiscard]] bool needs_download(std::size_t i) const {
    return i < first_direct_ && steps_[i].end_term == n_;
  }

  void upload(std::size_t i) const {
    const Block& panel = steps_[i].panel;
    const Matrix& matrix = steps_[i].of_a ? job_->matrices.a : job_->matrices.b;
    cuassay::upload(part(matrix.device, panel), part(matrix.host, panel), job_->stream);
  }

  void multiply(std::size_t i, cudaStream_t stream) const {
    const auto& [a, b, c] = job_->matrices;
    const Block& block = steps_[i].product;
    const std::size_t first = steps_[i].first_term;
    const std::size_t terms = steps_[i].end_term - first;
    job_->multiply(a.device.block(block.row, first, block.height, terms),
                   b.device.block(first, block.column, terms, block.width),
                   part(i < first_direct_ ? c.device : mapped_c_, block), first != 0, stream);
  }

  void download(std::size_t i, cudaStream_t stream) const {
    const Matrix& c = job_->matrices.c;
    cuassay::download(part(c.host, steps_[i].product), part(c.device, steps_[i].product), stream);
  }

  const Job* job_;
  std::size_t n_;
  std::vector<Step> steps_;
  std::size_t first_direct_;
  View mapped_c_;
  cuassay::SideStreams side_;
};

/// For matrices so small that starting a copy takes longer than reading them over the bus.
std::function<void()> without_copies(const Job& job) {
  return
      [&job, a = mapped(job.matrices.a), b = mapped(job.matrices.b), c = mapped(job.matrices.c)] {
        job.uploaded.record(job.stream);
        job.multiply(a, b, c, false, job.stream);
        job.multiplied.record(job.stream);
      };
}

} // namespace

// The best cut depends on the kernel, and on how well this host carries both directions at once.
std::function<void()> pipelined(const Job& job) {
  constexpr std::size_t largest_without_copies = 192;
  constexpr std::size_t largest_in_cpu_cache = 1400;
  const std::size_t n = job.matrices.c.host.rows;
  std::vector<cuassay::Candidate> candidates;
  for (const Cut& cut : cuts_to_try(n)) candidates.push_back({cut.name(), Pipeline(job, cut)});
  if (n <= largest_without_copies) candidates.push_back({"no copies", without_copies(job)});
  // As in a sample, the inputs are fresh in the CPU's caches, from which uploads are slower.
  return cuassay::fastest(job.runner, candidates, [&] {
    if (n > largest_in_cpu_cache) return;
    std::fill_n(job.matrices.a.host.data, n * n, 1.0F);
    std::fill_n(job.matrices.b.host.data, n * n, 1.0F);
  });
}

} // namespace unified_memory
