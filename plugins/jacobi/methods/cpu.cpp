// One host thread, in loops that the compiler vectorises.
#include <algorithm>
#include <cmath>
#include <cuassay/cuda/buffers.hpp>
#include <cuassay/cuda/device.hpp>
#include <numeric>

#include "jacobi/methods.hpp"

namespace jacobi {

namespace {

constexpr std::size_t lanes = 16; // Independent sums: the compiler may not reorder a single one.

std::size_t pitch_of(std::size_t n) { return cuassay::ceil_div(n, lanes) * lanes; }

std::vector<float> dense_matrix(const Recipe& recipe) {
  const std::size_t pitch = pitch_of(recipe.n);
  const std::size_t size = cuassay::checked_product(recipe.n, pitch);
  cuassay::require_host_memory(cuassay::checked_product(size, sizeof(float)));
  std::vector<float> matrix(size);
  const auto system = system_of(recipe);
  for (std::size_t i = 0; i < recipe.n; ++i) {
    for (std::size_t j = 0; j < recipe.n; ++j) {
      matrix[i * pitch + j] = entry(system->generators.data(), i, j);
    }
  }
  return matrix;
}

double row_product(const float* row, const double* x, std::size_t pitch) {
  double sums[lanes] = {};
  for (std::size_t j = 0; j < pitch; j += lanes) {
    for (std::size_t lane = 0; lane < lanes; ++lane) sums[lane] += row[j + lane] * x[j + lane];
  }
  return std::reduce(std::begin(sums), std::end(sums));
}

class Cpu : public Solver {
public:
  explicit Cpu(const Problem& problem)
      : matrix_(cuassay::cached(
            "host matrix", [&] { return dense_matrix(problem.recipe); },
            problem.recipe.cache_key())),
        equations_(equations_of(*system_of(problem.recipe))), stop_(problem.stop),
        x_(pitch_of(problem.recipe.n)), next_(x_.size()) {}

  void reset() override {
    std::fill(x_.begin(), x_.end(), 0);
    progress_ = {};
  }

  void solve() override {
    while (!stop_.reached(progress_)) progress_ = {progress_.iterations + 1, iterate()};
  }

  [[nodiscard]] Solution solution() const override {
    return {{x_.data(), x_.data() + equations_.size()}, progress_};
  }

private:
  double iterate() {
    const std::size_t pitch = x_.size();
    double step = 0;
    for (std::size_t i = 0; i < equations_.size(); ++i) {
      next_[i] = equations_[i].relax(x_[i], row_product(&(*matrix_)[i * pitch], x_.data(), pitch));
      step += std::abs(next_[i] - x_[i]);
    }
    x_.swap(next_);
    return step;
  }

  std::shared_ptr<const std::vector<float>> matrix_;
  std::vector<Equation> equations_;
  Stop stop_;
  std::vector<double> x_, next_;
  Progress progress_{};
};

} // namespace

std::unique_ptr<Solver> make_cpu(const Problem& problem) { return std::make_unique<Cpu>(problem); }

} // namespace jacobi
