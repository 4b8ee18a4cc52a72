// For choices that depend on the machine in ways that no attribute tells: try each in setup.
#pragma once

#include <algorithm>
#include <chrono>
#include <cuassay/context.hpp>
#include <cuassay/cuda/error.hpp>
#include <functional>
#include <map>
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

inline std::size_t hold_trials(const Run& run, const std::vector<Candidate>& candidates) {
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
  return std::min_element(medians.begin(), medians.end()) - medians.begin();
}

} // namespace detail

/// Times each candidate, logs the median times and returns the fastest; a lone one is not run.
/// The trials only choose: they are never reported as results.
///
/// A worker chooses once for each `key`, which must hold all that the candidates' times depend on.
/// So a point that is set up twice, as one with a baseline is, takes all its samples of one thing.
inline std::function<void()> fastest(const Run& run, const std::vector<Candidate>& candidates,
                                     std::string key) {
  if (candidates.size() == 1) return candidates[0].enqueue;
  for (const Candidate& candidate : candidates) key += '\0' + candidate.name;
  static std::map<std::string, std::size_t> winners;
  if (!winners.contains(key)) winners.emplace(key, detail::hold_trials(run, candidates));
  return candidates.at(winners.at(key)).enqueue;
}

} // namespace cuassay
