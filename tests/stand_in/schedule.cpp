#include <doctest/doctest.h>
#include <unified_memory/schedule.hpp>

namespace {

using unified_memory::Block;
using unified_memory::Step;

std::size_t area(const Block& block) { return block.height * block.width; }

std::size_t overlap(std::size_t start, std::size_t size, std::size_t other,
                    std::size_t other_size) {
  const std::size_t first = std::max(start, other);
  return std::max(first, std::min(start + size, other + other_size)) - first;
}

std::size_t overlap(const Block& x, const Block& y) {
  return overlap(x.row, x.height, y.row, y.height) * overlap(x.column, x.width, y.column, y.width);
}

/// How much of `block` the steps up to `last` have uploaded, counting repeats.
std::size_t uploaded(const std::vector<Step>& steps, std::size_t last, bool of_a, Block block) {
  std::size_t sum = 0;
  for (std::size_t i = 0; i <= last; ++i) {
    if (steps[i].of_a == of_a) sum += overlap(steps[i].panel, block);
  }
  return sum;
}

/// Whether each term of each element of c is added once, after its inputs have arrived.
bool is_sound(std::size_t n, const std::vector<Step>& steps) {
  std::size_t total = 0;
  for (std::size_t i = 1; i < steps.size(); ++i) {
    const auto& [of_a, panel, product, first, end, direct] = steps[i];
    const Block of_left{product.row, first, product.height, end - first};
    const Block of_right{first, product.column, end - first, product.width};
    if (area(of_left) * area(of_right) == 0 || uploaded(steps, i, true, of_left) != area(of_left) ||
        uploaded(steps, i, false, of_right) != area(of_right)) {
      return false;
    }
    for (std::size_t j = 1; j < i; ++j) {
      if (overlap(product, steps[j].product) != 0 && steps[j].end_term > first) return false;
    }
    total += overlap(product, {0, 0, n, n}) * (end - first);
  }
  return total == n * n * n;
}

} // namespace

TEST_CASE("every cut that the pipeline may choose covers the product exactly") {
  for (std::size_t n = 1; n <= 7000; ++n) {
    CAPTURE(n);
    const auto cuts = unified_memory::cuts_to_try(n);
    REQUIRE(!cuts.empty());
    for (const auto& cut : cuts) REQUIRE(is_sound(n, unified_memory::schedule(n, cut.panels)));
  }
}
