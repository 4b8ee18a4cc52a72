#include "methods.hpp"

#include <cuassay/cuda/side_stream.hpp>
#include <memory>
#include <vector>

namespace concurrent_kernels {

namespace {

/// Lane 0 is the runner's stream, where the joins also run. The other lanes are `side`.
void enqueue_layer(const Workload& workload, std::size_t layer, cudaStream_t main,
                   const std::vector<cuassay::SideStream>& side, const cuassay::Event& fork) {
  const Shape& shape = workload.shape();
  if (!side.empty()) fork.record(main);
  for (std::size_t kernel = 0; kernel < shape.kernels; ++kernel) {
    const std::size_t lane = kernel % shape.lanes;
    cudaStream_t stream = lane == 0 ? main : side[lane - 1].get();
    if (lane != 0 && kernel == lane) fork.hold(stream);
    workload.launch_timed(layer, kernel, stream);
  }
  // Only after every launch: streams share a few hardware queues, and an event that waits for one
  // kernel would hold back whatever lies behind it there.
  for (const cuassay::SideStream& lane : side) lane.join(main);
  workload.launch_join(layer, main);
}

std::function<void()> on_streams(const Workload& workload, cudaStream_t stream) {
  const cuassay::SideStreams side = cuassay::side_streams(workload.shape().lanes - 1);
  return [&workload, stream, side, fork = std::make_shared<cuassay::Event>()] {
    for (std::size_t layer = 0; layer < workload.shape().layers; ++layer) {
      enqueue_layer(workload, layer, stream, *side, *fork);
    }
  };
}

std::function<void()> as_graph(const Workload& workload, cudaStream_t stream) {
  const auto enqueue = on_streams(workload, stream);
  const cuassay::Graph graph(stream, [&] {
    // A graph starts its roots one at a time, but a kernel's successors almost at once.
    if (workload.shape().lanes > 1) launch_empty_kernel(stream);
    enqueue();
  });
  const auto executable = std::make_shared<cuassay::GraphExec>(graph);
  return [executable, stream] { executable->launch(stream); };
}

} // namespace

const std::array<Method, 3> methods{{
    {"serial", false, on_streams},
    {"streams", true, on_streams},
    {"graph", true, as_graph},
}};

} // namespace concurrent_kernels
