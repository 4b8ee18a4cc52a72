#include "pipelined.hpp"

#include "schedule.hpp"

#include <cuassay/cuda/copy.hpp>
#include <cuassay/cuda/side_stream.hpp>
#include <cuassay/cuda/trial.hpp>
#include <set>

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
/// more, since one block is often too small to fill the device. The marks that end the phases have
/// a stream to themselves, so that no work waits for them.
class Pipeline {
public:
  Pipeline(const Job& job, const Cut& cut)
      : job_(&job), n_(job.matrices.c.host.rows), steps_(schedule(n_, cut)),
        mapped_c_(mapped(job.matrices.c)), side_(cuassay::side_streams(4)),
        arrived_(std::make_shared<std::vector<cuassay::Event>>(steps_.size())) {}

  [[nodiscard]] std::function<void()> on_streams() const {
    return [*this] {
      upload(0);
      enqueue_rest(cudaEventRecordDefault);
    };
  }

  /// A host that has just written the inputs enqueues small panels more slowly than the bus moves
  /// them. The first upload precedes the graph, and hides the time of launching it.
  [[nodiscard]] std::function<void()> as_graph() const {
    on_streams()(); // cuBLAS sets itself up, which cannot be captured.
    const auto graph = std::make_shared<cuassay::GraphExec>(
        cuassay::Graph(job_->stream, [&] { enqueue_rest(cudaEventRecordExternal); }));
    return [*this, graph] {
      upload(0);
      graph->launch(job_->stream);
    };
  }

private:
  void enqueue_rest(unsigned mark_flags) const {
    const cuassay::SideStream& back = (*side_)[2];
    const cuassay::SideStream& marks = (*side_)[3];
    const std::vector<cuassay::Event>& arrived = *arrived_;
    for (std::size_t i = 1; i < steps_.size(); ++i) {
      upload(i);
      arrived[i].record(job_->stream);
    }
    std::set<cudaStream_t> used; // A capture may join only the streams that it has forked.
    bool downloads = false;
    for (std::size_t i = 1; i < steps_.size(); ++i) {
      // Steps that add to one block must share a stream.
      const bool partial = steps_[i].end_term - steps_[i].first_term < n_;
      cudaStream_t compute = (*side_)[partial ? 0 : i % 2];
      used.insert(compute);
      arrived[i].hold(compute);
      multiply(i, compute);
      if (needs_download(i)) {
        back.follow(compute);
        download(i, back);
        downloads = true;
      }
    }
    arrived.back().hold(marks);
    CUASSAY_CUDA(cudaEventRecordWithFlags(job_->uploaded, marks, mark_flags));
    for (cudaStream_t compute : used) marks.follow(compute);
    CUASSAY_CUDA(cudaEventRecordWithFlags(job_->multiplied, marks, mark_flags));
    marks.join(job_->stream);
    if (downloads) back.join(job_->stream);
  }

  [[nodiscard]] bool needs_download(std::size_t i) const {
    return !steps_[i].direct && steps_[i].end_term == n_;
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
                   part(steps_[i].direct ? mapped_c_ : c.device, block), first != 0, stream);
  }

  void download(std::size_t i, cudaStream_t stream) const {
    const Matrix& c = job_->matrices.c;
    cuassay::download(part(c.host, steps_[i].product), part(c.device, steps_[i].product), stream);
  }

  const Job* job_;
  std::size_t n_;
  std::vector<Step> steps_;
  View mapped_c_;
  cuassay::SideStreams side_;
  std::shared_ptr<std::vector<cuassay::Event>> arrived_; // For each panel.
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
  constexpr std::size_t largest_small = 1400;
  const std::size_t n = job.matrices.c.host.rows;
  std::vector<cuassay::Candidate> candidates;
  for (const Cut& cut : cuts_to_try(n)) {
    const Pipeline pipeline(job, cut);
    candidates.push_back(
        {name_of(cut), n > largest_small ? pipeline.on_streams() : pipeline.as_graph()});
  }
  if (n <= largest_without_copies) candidates.push_back({"no copies", without_copies(job)});
  return cuassay::fastest(job.runner, candidates);
}

} // namespace unified_memory
