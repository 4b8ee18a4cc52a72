// A conditional node repeats the iterations on the device, so the host waits only for the last.
#include <cuassay/cuda/compat.hpp>
#include <cuassay/cuda/handles.hpp>

#include "jacobi/gpu/sweep.cuh"
#include "jacobi/methods.hpp"

namespace jacobi {

namespace {

// A turn of the loop costs more than an edge between kernels. Even, as the vectors alternate.
constexpr int iterations_per_turn = 8;

__global__ void __launch_bounds__(sweep_threads, 4)
    iterate_unless_done(DeviceProblem problem, Step step, cudaGraphConditionalHandle repeat) {
  if (problem.stop.reached(*problem.progress)) return;
  if (iterate_once(problem, step) && problem.stop.reached(*problem.progress)) {
    cudaGraphSetConditional(repeat, 0);
  }
}

/// Adds a while node, and gives its body, which the node owns.
cudaGraph_t add_loop(cudaGraph_t graph, cudaGraphConditionalHandle repeat) {
  cudaGraphNodeParams loop{cudaGraphNodeTypeConditional};
  loop.conditional.handle = repeat;
  loop.conditional.type = cudaGraphCondTypeWhile;
  loop.conditional.size = 1;
  cuassay::add_node(graph, loop);
  return loop.conditional.phGraph_out[0];
}

cuassay::Graph build(DeviceProblem problem) {
  cuassay::Graph graph;
  cudaGraphConditionalHandle repeat{};
  CUASSAY_CUDA(cudaGraphConditionalHandleCreate(&repeat, graph, 1, cudaGraphCondAssignDefault));
  cudaGraph_t body = add_loop(graph, repeat);
  cudaGraphNode_t node = nullptr;
  for (int done = 0; done < iterations_per_turn; ++done) {
    Step step = step_after(problem, done);
    std::array<void*, 3> arguments{&problem, &step, &repeat};
    const cudaKernelNodeParams parameters{reinterpret_cast<void*>(iterate_unless_done),
                                          problem.groups(), sweep_threads, 0, arguments.data()};
    cudaGraphNode_t previous = node;
    CUASSAY_CUDA(cudaGraphAddKernelNode(&node, body, done == 0 ? nullptr : &previous,
                                        done == 0 ? 0 : 1, &parameters));
  }
  return graph;
}

class GraphWhile : public GpuSolver {
public:
  using GpuSolver::GpuSolver;

  void solve() override { executable_.launch(stream()); }

private:
  cuassay::Graph graph_ = build(device());
  cuassay::GraphExec executable_{graph_};
};

} // namespace

std::unique_ptr<Solver> make_graph_while(const Problem& problem) {
  return std::make_unique<GraphWhile>(problem);
}

} // namespace jacobi
