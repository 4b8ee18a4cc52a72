#pragma once

#include <cuassay/cuda/error.hpp>
#include <memory>
#include <type_traits>

namespace cuassay {

namespace detail {

template <auto Destroy>
struct Destroyer {
  template <class Raw>
  void operator()(Raw raw) const noexcept {
    Destroy(raw);
  }
};

/// Owns a CUDA handle, and converts to it for CUDA's own calls.
template <class Raw, auto Destroy>
class Handle {
public:
  [[nodiscard]] Raw get() const { return owned_.get(); }
  operator Raw() const { return get(); }

protected:
  template <class Create>
  Handle(const char* call, const Create& create) {
    Raw raw = nullptr;
    check_cuda(create(&raw), call);
    owned_.reset(raw);
  }

private:
  std::unique_ptr<std::remove_pointer_t<Raw>, Destroyer<Destroy>> owned_;
};

} // namespace detail

/// By default, a stream that does not synchronise with the default stream.
class Stream : public detail::Handle<cudaStream_t, cudaStreamDestroy> {
public:
  Stream() : Stream(cudaStreamNonBlocking) {}
  explicit Stream(unsigned flags)
      : Handle("cudaStreamCreate",
               [&](cudaStream_t* raw) { return cudaStreamCreateWithFlags(raw, flags); }) {}
};

/// By default, an event that only orders work.
class Event : public detail::Handle<cudaEvent_t, cudaEventDestroy> {
public:
  Event() : Event(cudaEventDisableTiming) {}
  explicit Event(unsigned flags)
      : Handle("cudaEventCreate",
               [&](cudaEvent_t* raw) { return cudaEventCreateWithFlags(raw, flags); }) {}

  void record(cudaStream_t stream) const { CUASSAY_CUDA(cudaEventRecord(get(), stream)); }
  /// Later work on `stream` waits for what was last recorded.
  void hold(cudaStream_t stream) const { CUASSAY_CUDA(cudaStreamWaitEvent(stream, get())); }
  /// Later work on `to` waits for the work now on `from`: a fork or a join.
  void link(cudaStream_t from, cudaStream_t to) const {
    record(from);
    hold(to);
  }
  /// Whether the work before the last `record` has finished; true if there was none.
  [[nodiscard]] bool done() const {
    const cudaError_t status = cudaEventQuery(get());
    if (status == cudaErrorNotReady) return false;
    check_cuda(status, "cudaEventQuery");
    return true;
  }
};

/// An event that also takes the time.
class TimedEvent : public Event {
public:
  TimedEvent() : Event(cudaEventDefault) {}

  /// Both events must have completed.
  [[nodiscard]] double seconds_since(const TimedEvent& start) const {
    float milliseconds = 0;
    CUASSAY_CUDA(cudaEventElapsedTime(&milliseconds, start, get()));
    return milliseconds * 1e-3;
  }
};

class Graph : public detail::Handle<cudaGraph_t, cudaGraphDestroy> {
public:
  /// An empty graph.
  Graph() : Handle("cudaGraphCreate", [](cudaGraph_t* raw) { return cudaGraphCreate(raw, 0); }) {}

  /// The graph of what `enqueue()` puts on `stream`, and on streams that fork from it and join it.
  template <class Enqueue>
  Graph(cudaStream_t stream, const Enqueue& enqueue)
      : Handle("stream capture", [&](cudaGraph_t* raw) {
          CUASSAY_CUDA(cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal));
          try {
            enqueue();
          } catch (...) {
            // A stream left capturing would fail every later point.
            if (cudaStreamEndCapture(stream, raw) == cudaSuccess) cudaGraphDestroy(*raw);
            throw;
          }
          return cudaStreamEndCapture(stream, raw);
        }) {}
};

class GraphExec : public detail::Handle<cudaGraphExec_t, cudaGraphExecDestroy> {
public:
  explicit GraphExec(cudaGraph_t graph)
      : Handle("cudaGraphInstantiate",
               [&](cudaGraphExec_t* raw) { return cudaGraphInstantiate(raw, graph, 0); }) {}

  void launch(cudaStream_t stream) const { CUASSAY_CUDA(cudaGraphLaunch(get(), stream)); }
};

} // namespace cuassay
