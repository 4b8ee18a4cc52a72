#include <copy_overlap/ring.hpp>
#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <set>

namespace {

using copy_overlap::Ring;

constexpr std::size_t mib = std::size_t{1} << 20U;
constexpr std::array<std::size_t, 14> totals{
    1,         1001,      mib / 2,       mib / 2 + 1, 1'000'040,  3 * mib,        30'000'040,
    160 * mib, 256 * mib, 256 * mib + 1, 350'000'005, 1024 * mib, 1024 * mib + 1, 9'999'999'999};

std::vector<Ring> rings(std::size_t total, std::size_t chunk_size = 0, bool pinned = true) {
  return copy_overlap::rings_to_try({.frame_size = total,
                                     .frames = 1,
                                     .streams = 1,
                                     .chunk_size = chunk_size,
                                     .work = 5,
                                     .pinned = pinned});
}

std::vector<std::size_t> sizes_of(const Ring& ring) {
  std::vector<std::size_t> sizes;
  for (std::size_t at = 0; sizes.size() < ring.chunks(); at += sizes.back()) {
    sizes.push_back(ring.size_at(at));
  }
  return sizes;
}

/// The pipeline waits only for the chunk that last had the same slot, so slots must not overlap.
void check_layout(const Ring& ring, std::size_t total) {
  INFO(ring.name(), " of ", total);
  std::vector<std::size_t> begins(ring.slots(), ring.device_bytes());
  std::vector<std::size_t> ends(ring.slots(), 0);
  std::size_t host = 0;
  std::size_t index = 0;
  for (const std::size_t size : sizes_of(ring)) {
    REQUIRE(size > 0);
    const std::size_t slot = index % ring.slots();
    begins[slot] = std::min(begins[slot], ring.place(index, host));
    ends[slot] = std::max(ends[slot], ring.place(index, host) + size);
    host += size;
    ++index;
  }
  CHECK(host == total);
  for (std::size_t slot = 1; slot < ring.slots(); ++slot) REQUIRE(ends[slot - 1] <= begins[slot]);
  CHECK(ends.back() <= ring.device_bytes());
}

} // namespace

TEST_CASE("every cut covers all the bytes, in slots that do not overlap") {
  for (const std::size_t total : totals) {
    for (const Ring& ring : rings(total)) check_layout(ring, total);
    check_layout(rings(total, 0, false).at(0), total);
    for (const std::size_t chunk : {total / 3000 + 1, total / 3 + 1, total + 1}) {
      check_layout(rings(total, chunk).at(0), total);
    }
  }
}

TEST_CASE("no cut is tried twice") {
  for (const std::size_t total : totals) {
    const std::vector<Ring> tried = rings(total);
    std::set<std::vector<std::size_t>> distinct;
    for (const Ring& ring : tried) distinct.insert(sizes_of(ring));
    CHECK(distinct.size() == tried.size());
  }
  CHECK(rings(160 * mib).size() == 4);
}

TEST_CASE("a long run needs little more device memory than a short one") {
  for (const std::size_t total : totals) {
    for (const Ring& ring : rings(total)) CHECK(ring.device_bytes() <= 320 * mib);
  }
}
