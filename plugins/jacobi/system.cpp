#include "jacobi/system.hpp"

#include <cmath>
#include <cuassay/cache.hpp>
#include <cuassay/random.hpp>

namespace jacobi {

namespace {

System uniform_system(std::size_t n) {
  const Generator ones{{1}, {1}, static_cast<float>(n + 1)};
  return {std::vector(n, ones), std::vector(n, 2 * static_cast<double>(n)), std::vector(n, 1.0)};
}

/// The random values of one unknown follow each other in the seeded sequence.
class Draws {
public:
  explicit Draws(std::uint64_t seed) : seed_(seed) {}

  double real() { return cuassay::random_value<double>(seed_, next_++); }

  /// Of 11 bits each, so that a sum of four products fills a float's 24 without rounding.
  Factors factors(float sign) {
    Factors drawn{};
    for (float& factor : drawn) {
      const std::uint64_t bits = cuassay::random_bits(seed_, next_++) % 2047 + 1;
      factor = sign * static_cast<float>(bits) * 0x1p-11F;
    }
    return drawn;
  }

private:
  std::uint64_t seed_;
  std::uint64_t next_ = 0;
};

/// Entry (i, j) has the sign of signs[i] * signs[j]. Independent signs would cancel, and the solve
/// would end after two or three iterations.
System random_system(std::size_t n, std::uint64_t seed) {
  System system{std::vector<Generator>(n), {}, std::vector<double>(n)};
  std::vector<double> signs(n);
  Draws draws(seed);
  for (std::size_t i = 0; i < n; ++i) {
    const float sign = draws.real() < 0 ? -1 : 1;
    signs[i] = sign;
    system.generators[i] = {draws.factors(sign), draws.factors(sign), 0};
    system.solution[i] = draws.real();
  }
  const std::vector<double> off_diagonal = multiply(system.generators, signs);
  for (std::size_t i = 0; i < n; ++i) {
    system.generators[i].diagonal =
        static_cast<float>(1 + std::abs(off_diagonal[i]) / random_contraction);
  }
  system.rhs = multiply(system.generators, system.solution);
  return system;
}

} // namespace

std::string Recipe::cache_key() const {
  return cuassay::text(static_cast<int>(kind), ' ', n, ' ', seed);
}

std::shared_ptr<const System> system_of(const Recipe& recipe) {
  const auto make = [&] {
    return recipe.kind == Kind::uniform ? uniform_system(recipe.n)
                                        : random_system(recipe.n, recipe.seed);
  };
  return cuassay::cached("system", make, recipe.cache_key());
}

std::vector<double> multiply(const std::vector<Generator>& generators,
                             const std::vector<double>& x) {
  std::array<double, rank> projected{};
  for (std::size_t j = 0; j < x.size(); ++j) {
    for (std::size_t r = 0; r < rank; ++r) projected[r] += generators[j].column[r] * x[j];
  }
  std::vector<double> product(x.size());
  for (std::size_t i = 0; i < x.size(); ++i) {
    const auto& [row, column, diagonal] = generators[i];
    product[i] = (double{diagonal} - dot(row, column)) * x[i];
    for (std::size_t r = 0; r < rank; ++r) product[i] += row[r] * projected[r];
  }
  return product;
}

} // namespace jacobi
