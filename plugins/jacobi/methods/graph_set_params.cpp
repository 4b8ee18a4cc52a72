// A graph built node by node, whose kernel gets new arguments before each launch.
#include <cuassay/cuda/handles.hpp>

#include "jacobi/gpu/host_driven.hpp"
#include "jacobi/methods.hpp"

namespace jacobi {

namespace {

cudaGraphNode_t find_kernel_node(cudaGraph_t graph) {
  std::size_t count = 0;
  CUASSAY_CUDA(cudaGraphGetNodes(graph, nullptr, &count));
  std::vector<cudaGraphNode_t> nodes(count);
  CUASSAY_CUDA(cudaGraphGetNodes(graph, nodes.data(), &count));
  for (cudaGraphNode_t node : nodes) {
    cudaGraphNodeType type{};
    CUASSAY_CUDA(cudaGraphNodeGetType(node, &type));
    if (type == cudaGraphNodeTypeKernel) return node;
  }
  throw std::logic_error("the graph has no kernel node");
}

class GraphSetParams : public HostDriven {
public:
  using HostDriven::HostDriven;

private:
  [[nodiscard]] cuassay::Graph build() const {
    cuassay::Graph graph;
    cudaGraphNode_t iterate = nullptr;
    cudaGraphNode_t copy = nullptr;
    CUASSAY_CUDA(cudaGraphAddKernelNode(&iterate, graph, nullptr, 0, &parameters_));
    CUASSAY_CUDA(cudaGraphAddMemcpyNode1D(&copy, graph, &iterate, 1, host_progress(),
                                          device().progress, sizeof(Progress),
                                          cudaMemcpyDeviceToHost));
    return graph;
  }

  void launch(const Step& step) override {
    step_ = step;
    CUASSAY_CUDA(cudaGraphExecKernelNodeSetParams(executable_, kernel_node_, &parameters_));
    executable_.launch(stream());
  }

  DeviceProblem problem_ = device();
  Step step_ = step_after(problem_, 0);
  std::array<void*, 2> arguments_{&problem_, &step_};
  cudaKernelNodeParams parameters_{.func = kernel(),
                                   .gridDim = problem_.groups(),
                                   .blockDim = sweep_threads,
                                   .kernelParams = arguments_.data()};
  cuassay::Graph graph_ = build();
  cudaGraphNode_t kernel_node_ = find_kernel_node(graph_);
  cuassay::GraphExec executable_{graph_};
};

} // namespace

std::unique_ptr<Solver> make_graph_set_params(const Problem& problem) {
  return std::make_unique<GraphSetParams>(problem);
}

} // namespace jacobi
