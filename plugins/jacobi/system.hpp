#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cuassay/portable.hpp>
#include <memory>
#include <string>
#include <vector>

namespace jacobi {

enum class Kind : std::uint8_t { uniform, random };

/// All that a system depends on.
struct Recipe {
  Kind kind;
  std::size_t n;
  std::uint64_t seed;

  [[nodiscard]] std::string cache_key() const;
};

inline constexpr std::size_t rank = 4;
using Factors = std::array<float, rank>;

/// What row i and column i of the matrix are made from.
struct Generator {
  Factors row;
  Factors column;
  float diagonal;
};

/// Exact in float, whatever the order of operations, so host and device make the same matrix.
CUASSAY_HOST_DEVICE inline float dot(const Factors& row, const Factors& column) {
  float sum = 0;
  for (std::size_t r = 0; r < rank; ++r) sum += row[r] * column[r];
  return sum;
}

CUASSAY_HOST_DEVICE inline float entry(const Generator* generators, std::size_t i, std::size_t j) {
  return i == j ? generators[i].diagonal : dot(generators[i].row, generators[j].column);
}

/// A x = b. The generators let `verify` multiply by A in O(n). Solvers see only the dense entries.
struct System {
  std::vector<Generator> generators;
  std::vector<double> rhs;
  std::vector<double> solution;
};

/// Each iteration multiplies the random system's largest error by at most this.
inline constexpr double random_contraction = 0.9;

/// Shared between points. Allocate the matrix first: that skips a size too large for this too.
std::shared_ptr<const System> system_of(const Recipe& recipe);

/// A x, from the generators.
std::vector<double> multiply(const std::vector<Generator>& generators,
                             const std::vector<double>& x);

} // namespace jacobi
