#include <cuassay/value.hpp>
#include <doctest/doctest.h>

TEST_CASE("an unsigned value never turns negative") {
  const cuassay::Value largest(std::uint64_t{INT64_MAX}), beyond(std::uint64_t{1} << 63U);
  CHECK(largest.view().integer == INT64_MAX);
  CHECK(beyond.view().type == CUASSAY_TYPE_REAL);
  CHECK(beyond.view().real == 0x1p63);
}
