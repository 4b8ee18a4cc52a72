#include <cuassay/random.hpp>
#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <complex>
#include <set>

namespace {

template <class T>
std::array<T, 1000> filled() {
  std::array<T, 1000> values{};
  cuassay::fill_random(values, 7);
  return values;
}

} // namespace

TEST_CASE("random booleans are true about half the time") {
  const auto trues = std::ranges::count(filled<bool>(), true);
  CHECK(trues > 400);
  CHECK(trues < 600);
}

TEST_CASE("random bytes take most of their values") {
  const auto bytes = filled<std::byte>();
  CHECK(std::set(bytes.begin(), bytes.end()).size() > 240);
}

TEST_CASE("both parts of a complex number are random") {
  std::set<double> parts;
  for (const auto value : filled<std::complex<double>>())
    parts.insert({value.real(), value.imag()});
  CHECK(parts.size() == 2000);
}
