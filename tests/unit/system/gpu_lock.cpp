#include "system/gpu_lock.hpp"

#include <doctest/doctest.h>
#include <unistd.h>

using namespace cuassay;

TEST_CASE("a second holder of a GPU is told to wait, and gets it once the first lets go") {
  const std::string uuid = "test-" + std::to_string(::getpid());
  int waits = 0;
  Descriptor first = lock_gpu(uuid, [&] { ++waits; });
  CHECK(waits == 0);
  const Descriptor second = lock_gpu(uuid, [&] {
    ++waits;
    first = {};
  });
  CHECK(waits == 1);
  CHECK(fs::remove("/tmp/cuassay-" + uuid + ".lock"));
}
