#include "pipelined.hpp"

#include "fused.hpp"
#include "schedule.hpp"

#include <cuassay/cuda/cooperative.hpp>
#include <cuassay/cuda/copy.hpp>
#include <cuassay/cuda/side_stream.hpp>

namespace unified_memory {

namespace {

View part(const View& matrix, const Block& block) {
  return matrix.block(block.row, block.column, block.height, block.width);
}

/// Uploads have a stream, and downloads another. Products go on the runner's stream, or take turns
/// with a second, where one block is too small to fill the device.
class Pipeline {
public:
  Pipeline(const Job& job, const Cut& cut)
      : job_(&job), n_(job.matrices.c.host.rows), steps_(schedule(n_, cut.panels)),
        two_lanes_(cut.two_lanes), mapped_c_(mapped(job.matrices.c)),
        side_(cuassay::side_streams(3)),
        arrived_(std::make_shared<std::vector<cuassay::Event>>(steps_.size())) {}

  [[nodiscard]] std::function<void()> on_streams() const {
    return [*this] {
      enqueue_uploads();
      enqueue_products(false);
    };
  }

  /// A host that has just written the inputs enqueues small products more slowly than the bus
  /// allows them. The uploads precede the graph, and hide the time of launching it.
  [[nodiscard]] std::function<void()> as_graph() const {
    on_streams()(); // cuBLAS sets itself up, which cannot be captured.
    CUASSAY_CUDA(cudaStreamSynchronize(job_->stream));
    const auto graph = std::make_shared<cuassay::GraphExec>(
        cuassay::Graph(job_->stream, [&] { enqueue_products(true); }));
    return [*this, graph] {
      enqueue_uploads();
      graph->launch(job_->stream);
    };
  }

private:
  void enqueue_uploads() const {
    const cuassay::SideStream& up = (*side_)[0];
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      upload(i, up);
      if (i != 0) (*arrived_)[i].record(up);
    }
    job_->uploaded.record(up);
  }

  void enqueue_products(bool captured) const {
    const cuassay::SideStream& back = (*side_)[1];
    const cuassay::SideStream& second = (*side_)[2];
    if (two_lanes_) second.follow(job_->stream);
    bool downloads = false; // A capture may join only the streams that it has forked.
    for (std::size_t i = 1; i < steps_.size(); ++i) {
      // Steps that add to one block must share a stream.
      const bool partial = steps_[i].end_term - steps_[i].first_term < n_;
      cudaStream_t lane = two_lanes_ && !partial && i % 2 == 0 ? second : job_->stream;
      CUASSAY_CUDA(cudaStreamWaitEvent(lane, (*arrived_)[i],
                                       captured ? cudaEventWaitExternal : cudaEventWaitDefault));
      multiply(i, lane);
      if (!steps_[i].direct && steps_[i].end_term == n_) {
        back.follow(lane);
        download(i, back);
        downloads = true;
      }
    }
    if (two_lanes_) second.join(job_->stream);
    CUASSAY_CUDA(
        cudaEventRecordWithFlags(job_->multiplied, job_->stream,
                                 captured ? cudaEventRecordExternal : cudaEventRecordDefault));
    if (downloads) back.join(job_->stream);
  }

  void upload(std::size_t i, cudaStream_t stream) const {
    const Block& panel = steps_[i].panel;
    const Matrix& matrix = steps_[i].of_a ? job_->matrices.a : job_->matrices.b;
    cuassay::upload(part(matrix.device, panel), part(matrix.host, panel), stream);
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
  bool two_lanes_;
  View mapped_c_;
  cuassay::SideStreams side_;
  std::shared_ptr<std::vector<cuassay::Event>> arrived_; // For each panel.
};

/// For matrices so small that starting a copy takes longer than reading them over the bus.
std::function<void()> without_copies(const Job& job) {
  return
      [&job, a = mapped(job.matrices.a), b = mapped(job.matrices.b), c = mapped(job.matrices.c)] {
        job.multiply(a, b, c, false, job.stream);
        job.multiplied.record(job.stream);
      };
}

} // namespace

std::vector<cuassay::Candidate> pipelines(const Job& job) {
  constexpr std::size_t largest_without_copies = 192;
  constexpr std::size_t largest_small = 1400;
  const std::size_t n = job.matrices.c.host.rows;
  std::vector<cuassay::Candidate> candidates;
  for (const Cut& cut : cuts_to_try(n)) {
    const Pipeline pipeline(job, cut);
    candidates.push_back(
        {cut.name(), n > largest_small ? pipeline.on_streams() : pipeline.as_graph()});
  }
  if (n <= largest_without_copies) candidates.push_back({"no copies", without_copies(job)});
  if (job.fusable && n <= largest_fused && cuassay::has_cooperative_launch()) {
    candidates.push_back({"one kernel", fused(job, fused_order(n))});
  }
  return candidates;
}

// The best depends on the kernel, and on how well this host carries both directions at once.
std::function<void()> pipelined(const Job& job) {
  return cuassay::fastest(job.runner, pipelines(job),
                          cuassay::text(job.runner.text("kernel"), ' ', job.matrices.c.host.rows));
}

} // namespace unified_memory
