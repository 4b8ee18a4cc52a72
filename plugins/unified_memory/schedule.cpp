#include "schedule.hpp"

#include <algorithm>
#include <cmath>
#include <cuassay/errors.hpp>

namespace unified_memory {

namespace {

/// The whole number of a kernel's tiles that is nearest to `share` of n.
std::size_t edge(std::size_t n, double share) {
  constexpr double tile = 64;
  if (share >= 1) return n;
  const double tiles = std::round(static_cast<double>(n) * share / tile);
  return std::min(n, static_cast<std::size_t>(tiles * tile));
}

double tapered(unsigned index, unsigned panels, double taper) {
  return std::pow(1.0 * index / panels, taper);
}

/// Rows of a and columns of b by turns, so that the finished part of c stays near to a square,
/// which is the most for the bytes uploaded.
std::vector<Step> growing_square(std::size_t n, const Cut& cut) {
  std::vector<Step> steps;
  std::size_t rows = 0;
  std::size_t columns = 0;
  for (unsigned i = 0, j = 0; i < cut.a_panels || j < cut.b_panels;) {
    if (i * cut.b_panels < j * cut.a_panels) {
      const std::size_t more = edge(n, tapered(++i, cut.a_panels, cut.taper)) - rows;
      if (more != 0) steps.push_back({true, {rows, 0, more, n}, {rows, 0, more, columns}, 0, n});
      rows += more;
    } else {
      const std::size_t more = edge(n, tapered(++j, cut.b_panels, cut.taper)) - columns;
      if (more != 0)
        steps.push_back({false, {0, columns, n, more}, {0, columns, rows, more}, 0, n});
      columns += more;
    }
  }
  return steps;
}

/// The head of a, all of b, then the rest of a. Every copy is contiguous and every block is wide,
/// which suits both the bus and the kernel, but no download starts until b has arrived.
std::vector<Step> head_first(std::size_t n, const Cut& cut) {
  const std::size_t head = edge(n, cut.head);
  std::vector<Step> steps{{true, {0, 0, head, n}, {}, 0, n}};
  std::size_t terms = 0;
  for (unsigned j = 1; j <= cut.b_panels; ++j) {
    const std::size_t end = edge(n, tapered(j, cut.b_panels, 1));
    steps.push_back({false, {terms, 0, end - terms, n}, {0, 0, head, n}, terms, end});
    terms = end;
  }
  std::size_t rows = head;
  for (unsigned i = 1; i <= cut.a_panels; ++i) {
    const double left = (1 - cut.head) * (1 - tapered(i, cut.a_panels, cut.taper));
    const Block panel{rows, 0, edge(n, 1 - left) - rows, n};
    if (panel.height != 0) steps.push_back({true, panel, panel, 0, n});
    rows += panel.height;
  }
  return steps;
}

} // namespace

std::string Cut::name() const {
  return cuassay::text(a_panels, " x ", b_panels, " panels, head ", head, ", taper ", taper, ", ",
                       direct, " direct");
}

std::vector<Cut> cuts_to_try(std::size_t n) {
  if (n <= 192) return {{}, {.direct = 1}};
  if (n <= 640) return {{}, {.direct = 1}, {2, 1}, {2, 1, 0, 1, 1}};
  if (n <= 1400) {
    return {{4, 1}, {4, 1, 0, 1, 1}, {3, 3, 0, .6}, {3, 1, .25, 1, 1}, {4, 2, .25, .8, 1}};
  }
  if (n <= 3200) {
    return {{8, 1},       {4, 4, 0, .6}, {6, 4, .25},       {6, 4, .25, 1, 1},
            {7, 2, .125}, {5, 4, .375},  {5, 4, .375, 1, 1}};
  }
  return {{8, 8, 0, .75}, {6, 4, .5}};
}

std::vector<Step> schedule(std::size_t n, const Cut& cut) {
  return cut.head == 0 ? growing_square(n, cut) : head_first(n, cut);
}

} // namespace unified_memory
