#include <algorithm>
#include <cuassay/plugin.hpp>
#include <vector>

void transpose(const float* in, float* out, std::size_t n, std::size_t tile) {
  for (std::size_t top = 0; top < n; top += tile) {
    for (std::size_t left = 0; left < n; left += tile) {
      for (std::size_t row = top; row < std::min(top + tile, n); ++row) {
        for (std::size_t column = left; column < std::min(left + tile, n); ++column) {
          out[row * n + column] = in[column * n + row];
        }
      }
    }
  }
}

class Transpose {
public:
  static void describe(cuassay::Description& d) {
    d.summary("Transpose a square matrix, tile by tile");
    d.count("n", "Rows of the matrix").default_value(1000).min(1).max(1 << 15);
    d.count("tile", "Rows of a tile").default_value(32).min(1);
  }

  // Once for each point: allocate, and fill the inputs.
  explicit Transpose(cuassay::Setup& setup)
      : n_(setup.count("n")), tile_(setup.count("tile")), in_(n_ * n_), out_(n_ * n_) {
    cuassay::fill_random(in_, setup.seed());
  }

  // Before each sample, so that an earlier sample's output cannot pass the check.
  void reset(cuassay::Run& /*run*/) { cuassay::poison(out_); }

  // This alone is timed.
  void run(cuassay::Run& /*run*/) { transpose(in_.data(), out_.data(), n_, tile_); }

  // A point that fails this gets no timings.
  void verify(cuassay::Check& check) {
    check.equal(out_, [&](std::size_t i) { return in_[i % n_ * n_ + i / n_]; });
  }

  // From the bytes moved, the runner derives the column `bandwidth`.
  void report(cuassay::Report& report) { report.bytes(2 * in_.size() * sizeof(float)); }

private:
  std::size_t n_, tile_;
  std::vector<float> in_, out_;
};

CUASSAY_PLUGIN("my_plugin", Transpose)
