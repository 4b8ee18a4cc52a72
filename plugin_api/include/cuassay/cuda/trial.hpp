// For choices that depend on the machine in ways that no attribute tells: try each in setup.
#pragma once

#include <algorithm>
#include <chrono>
#include <cuassay/context.hpp>
#include <cuassay/cuda/error.hpp>
#include <functional>
#include <string>
#include <vector>

namespace cuassay {

/// By the wall clock.
template <class Work>
double seconds_of(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

struct Candidate {
  std::string name;
  /// Enqueues the work on the runner's stream.
  std::function<void()> enqueue;
};

namespace detail {

/// The median of a few runs, after one that loads the kernels.
inline double trial_time(const Candidate& candidate, cudaStream_t stream) {
  constexpr double budget = 2e-3;
  constexpr std::size_t max_runs = 7;
  const auto run = [&] {
    return seconds_of([&] {
      candidate.enqueue();
      CUASSAY_CUDA(cudaStreamSynchronize(stream));
    });
  };
  run();
  std::vector<double> times;
  for (double spent = 0; spent < budget && times.size() < max_runs;) {
    spent += times.emplace_back(run());
  }
  std::ranges::sort(times);
  return times[(times.size() - 1) / 2];
}

} // namespace detail

/// Times each candidate, logs the times and returns the fastest; a lone one is not run. The
/// trials only choose: they are never reported as results.
inline std::function<void()> fastest(const Run& run, const std::vector<Candidate>& candidates) {
  if (candidates.size() == 1) return candidates[0].enqueue;
  std::vector<double> times;
  for (const Candidate& candidate : candidates) {
    times.push_back(detail::trial_time(candidate, run.stream()));
    run.log(
        text("trial of ", candidate.name, ": ", static_cast<long long>(times.back() * 1e6), " us"));
  }
  return candidates.at(std::min_element(times.begin(), times.end()) - times.begin()).enqueue;
}

} // namespace cuassay
