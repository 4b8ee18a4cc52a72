#include <doctest/doctest.h>
#include <unified_memory/schedule.hpp>

namespace {

/// Whether the steps upload each matrix once and compute each element of c once, after its inputs.
bool is_sound(std::size_t n, const std::vector<unified_memory::Step>& steps) {
  std::size_t rows = 0;
  std::size_t columns = 0;
  for (const auto& [of_a, panel, product] : steps) {
    using unified_memory::Block;
    const std::size_t more = of_a ? panel.height : panel.width;
    const bool fits =
        of_a ? panel == Block{rows, 0, more, n} && product == Block{rows, 0, more, columns}
             : panel == Block{0, columns, n, more} && product == Block{0, columns, rows, more};
    const bool first = rows + columns == 0;
    if (!fits || (product.height * product.width == 0) != first) return false;
    (of_a ? rows : columns) += more;
  }
  return rows == n && columns == n;
}

} // namespace

TEST_CASE("every cut that the pipeline may choose covers the product exactly") {
  for (std::size_t n = 1; n <= 7000; ++n) {
    CAPTURE(n);
    const auto cuts = unified_memory::cuts_to_try(n);
    REQUIRE(!cuts.empty());
    for (const auto& cut : cuts) REQUIRE(is_sound(n, unified_memory::schedule(n, cut)));
  }
}
