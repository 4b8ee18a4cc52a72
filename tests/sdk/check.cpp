// Built with -ffast-math, under which the compiler assumes that no value is NaN.
#include <cuassay/check.hpp>
#include <cuassay/random.hpp>
#include <doctest/doctest.h>

#include <complex>
#include <vector>

namespace {

/// Apart from its caller, so that the compiler cannot see what the output holds.
template <class T>
[[gnu::noinline]] void check_ones(const std::vector<T>& output) {
  const cuassay_host host{};
  cuassay::Check(host).equal(output, [](std::size_t) { return T(1); });
}

} // namespace

TEST_CASE_TEMPLATE("poison fails a check under fast math", T, float, double, std::complex<float>) {
  std::vector<T> output(100, T(1));
  CHECK_NOTHROW(check_ones(output));
  cuassay::poison(output);
  CHECK_THROWS_AS(check_ones(output), cuassay::Wrong);
}

TEST_CASE("a mismatch of bytes is given in numbers") {
  CHECK_THROWS_WITH(cuassay::Check::mismatch("out", 2, std::byte{65}, std::byte{7}),
                    "out[2] is 65, expected 7");
}
