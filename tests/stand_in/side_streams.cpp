#include "recording_runtime.hpp"

#include <cuassay/cuda/side_stream.hpp>
#include <doctest/doctest.h>

TEST_CASE("a few side streams outlast their point, and hundreds do not") {
  stand_in::runtime = {};
  cuassay::side_streams(3);
  CHECK(stand_in::runtime.live_streams == 3);
  {
    const cuassay::SideStreams many = cuassay::side_streams(400);
    CHECK(stand_in::runtime.live_streams >= 400);
  }
  CHECK(stand_in::runtime.live_streams == 3);
  cuassay::detail::trim_cache();
}
