// Each iteration is captured from the stream, and updates the executable graph of the one before.
#include <cuassay/cuda/handles.hpp>

#include "jacobi/gpu/host_driven.hpp"
#include "jacobi/methods.hpp"

namespace jacobi {

namespace {

class GraphUpdate : public HostDriven {
public:
  using HostDriven::HostDriven;

private:
  [[nodiscard]] cuassay::Graph capture(const Step& step) const {
    return {stream(), [&] { enqueue(step); }};
  }

  void launch(const Step& step) override {
    const cuassay::Graph graph = capture(step);
    cudaGraphExecUpdateResultInfo result{};
    const cudaError_t status = cudaGraphExecUpdate(executable_, graph, &result);
    if (status == cudaErrorGraphExecUpdateFailure) {
      cudaGetLastError();
      executable_ = cuassay::GraphExec(graph);
    } else {
      cuassay::check_cuda(status, "cudaGraphExecUpdate");
    }
    executable_.launch(stream());
  }

  cuassay::GraphExec executable_{capture(step_after(device(), 0))};
};

} // namespace

std::unique_ptr<Solver> make_graph_update(const Problem& problem) {
  return std::make_unique<GraphUpdate>(problem);
}

} // namespace jacobi
