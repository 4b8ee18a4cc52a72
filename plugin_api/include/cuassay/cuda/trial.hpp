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

/// Times each candidate, logs the median times and returns the fastest; a lone one is not run.
/// The trials only choose: they are never reported as results.
inline std::function<void()> fastest(const Run& run, const std::vector<Candidate>& candidates) {
  if (candidates.size() == 1) return candidates[0].enqueue;
  constexpr double budget = 40e-3;
  constexpr std::size_t max_rounds = 9;
  const auto trial = [&](const Candidate& candidate) {
    return seconds_of([&] {
      candidate.enqueue();
      CUASSAY_CUDA(cudaStreamSynchronize(run.stream()));
    });
  };
  for (const Candidate& candidate : candidates) trial(candidate); // Loads the kernels.
  // They take turns, so that a busy moment on the host counts against all alike.
  std::vector<std::vector<double>> times(candidates.size());
  for (double spent = 0; spent < budget && times.at(0).size() < max_rounds;) {
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      spent += times[i].emplace_back(trial(candidates[i]));
    }
  }
  std::vector<double> medians;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    std::ranges::sort(times[i]);
    medians.push_back(times[i][(times[i].size() - 1) / 2]);
    run.log(text("trial of ", candidates[i].name, ": ", static_cast<long long>(medians[i] * 1e6),
                 " us"));
  }
  return candidates.at(std::min_element(medians.begin(), medians.end()) - medians.begin()).enqueue;
}

} // namespace cuassay
