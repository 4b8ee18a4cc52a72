// Tunes a templated matrix product, and holds it against cuBLAS. docs/plugins.md walks through it.
#include "tiled.cuh"

#include <functional>

namespace {

using Multiply = std::function<void(Input, Input, Output, cudaStream_t)>;

Multiply choose_method(const cuassay::Parameters& parameters) {
  if (parameters.text("method") == "cublas") {
    return [cublas = cuassay::Cublas()](Input a, Input b, Output c, cudaStream_t stream) {
      cublas.sgemm(a, b, c, stream);
    };
  }
  Multiply chosen;
  cuassay::dispatch<32, 64, 128>(parameters.count("tile"), [&]<class Tile>(Tile) {
    cuassay::dispatch<2, 4, 8>(parameters.count("patch"), [&]<class Patch>(Patch) {
      if constexpr (block_size<Tile::value, Patch::value> <= 1024) {
        chosen = launch_tiled<Tile::value, Patch::value>;
      }
    });
  });
  if (!chosen) throw cuassay::Skip("a block would have over 1024 threads");
  return chosen;
}

/// Element `index` of a b, in double precision and with no tiling to get wrong.
struct ExactProduct {
  Input a, b;

  __device__ double operator()(std::size_t index) const {
    double sum = 0;
    for (std::size_t i = 0; i < a.columns; ++i) {
      sum += double{a.data[index / b.columns * a.stride + i]} *
             b.data[i * b.stride + index % b.columns];
    }
    return sum;
  }
};

/// What all the points of one shape share.
struct Problem {
  Problem(std::size_t m, std::size_t n, std::size_t k, const cuassay::Setup& setup)
      : a_data(m * k), b_data(k * n), expected(m * n), a{a_data.data(), m, k},
        b{b_data.data(), k, n} {
    cuassay::fill_random(a_data, setup.seed(), setup.stream());
    cuassay::fill_random(b_data, setup.seed() + 1, setup.stream());
    cuassay::generate(expected, ExactProduct{a, b}, setup.stream());
  }

  cuassay::DeviceBuffer<float> a_data, b_data;
  cuassay::DeviceBuffer<double> expected;
  Input a, b;
};

class Matmul {
public:
  static void describe(cuassay::Description& d) {
    d.summary("Multiply an m x k by a k x n matrix of floats");
    d.choice("method", "The tiled kernel, or the library", {"tiled", "cublas"})
        .default_value("tiled");
    d.count("m", "Rows of the product").default_value(1024).min(1).max(1 << 24);
    d.count("n", "Columns of the product").default_value(1024).min(1).max(1 << 24);
    d.count("k", "Terms in each sum").default_value(1024).min(1).max(1 << 16);
    d.count("tile", "Side of a block's part of the product: 32, 64 or 128").default_value(64);
    d.count("patch", "Side of a thread's part of the product: 2, 4 or 8").default_value(4);
  }

  explicit Matmul(cuassay::Setup& setup)
      : m_(setup.count("m")), n_(setup.count("n")), k_(setup.count("k")),
        multiply_(choose_method(setup)), c_(m_ * n_) {
    const auto make = [&] { return Problem(m_, n_, k_, setup); };
    problem_ = cuassay::cached("problem", make, m_, n_, k_, setup.seed());
  }

  void reset(cuassay::Run& run) { cuassay::poison(c_, run.stream()); }

  void run(cuassay::Run& run) {
    multiply_(problem_->a, problem_->b, {c_.data(), m_, n_}, run.stream());
  }

  void verify(cuassay::Check& check) {
    const double* values = problem_->expected.data();
    const auto expected = [values] __host__ __device__(std::size_t i) { return values[i]; };
    // Rounding grows with the number of terms, each of which is below 1.
    cuassay::near_on_device(check, c_, expected, {.absolute = 5e-7 * static_cast<double>(k_)});
  }

  void report(cuassay::Report& report) {
    report.operations(2.0 * static_cast<double>(m_ * n_) * static_cast<double>(k_));
  }

private:
  std::size_t m_, n_, k_;
  Multiply multiply_;
  cuassay::DeviceBuffer<float> c_;
  std::shared_ptr<const Problem> problem_;
};

} // namespace

CUASSAY_PLUGIN("matmul", Matmul)
