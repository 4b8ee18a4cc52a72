#include <array>
#include <doctest/doctest.h>
#include <unified_memory/host_write.hpp>

TEST_CASE("a write past the caches copies its elements and no others") {
  const std::array<float, 10> from{1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
  for (std::size_t count = 0; count < from.size(); ++count) {
    alignas(16) std::array<float, 12> to{};
    unified_memory::write_past_caches(from.data() + 1, count, to.data());
    for (std::size_t i = 0; i < to.size(); ++i) CHECK(to[i] == (i < count ? from[i + 1] : 0));
  }
}
