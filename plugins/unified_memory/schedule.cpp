#include "schedule.hpp"

#include <algorithm>
#include <cmath>

namespace unified_memory {

namespace {

/// Where panel `index` begins: at a whole number of a kernel's tiles.
std::size_t edge(std::size_t n, unsigned index, unsigned panels, double taper) {
  constexpr double tile = 64;
  if (index == panels) return n;
  const double exact = static_cast<double>(n) * std::pow(1.0 * index / panels, taper);
  return std::min(n, static_cast<std::size_t>(std::round(exact / tile) * tile));
}

} // namespace

std::vector<Cut> cuts_to_try(std::size_t n) {
  if (n <= 192) return {{1, 1, 1, true}, {1, 1}};
  if (n <= 640) return {{1, 1, 1, true}, {1, 1}, {2, 1, 1, true}, {2, 2, 1, true}, {2, 1}, {4, 1}};
  if (n <= 1400)
    return {{1, 1},      {4, 1},      {4, 1, 0.7}, {8, 1},      {3, 3, 0.6},
            {4, 4, 0.6}, {4, 4, 0.8}, {6, 6, 0.6}, {6, 1, 0.7}, {5, 5, 0.7}};
  if (n <= 3200)
    return {{8, 1},       {8, 1, 0.7}, {4, 4, 0.6},  {6, 6, 0.6},   {8, 8},
            {8, 8, 0.75}, {6, 6, 0.8}, {12, 1, 0.8}, {10, 10, 0.8}, {8, 2, 0.6}};
  return {{8, 8, 0.75}, {8, 8}, {12, 12}, {16, 16}};
}

std::vector<Step> schedule(std::size_t n, const Cut& cut) {
  std::vector<Step> steps;
  std::size_t rows = 0;
  std::size_t columns = 0;
  for (unsigned i = 0, j = 0; i < cut.row_panels || j < cut.column_panels;) {
    // Whichever matrix has had the smaller share of its panels goes next.
    if (i * cut.column_panels < j * cut.row_panels) {
      const std::size_t more = edge(n, ++i, cut.row_panels, cut.taper) - rows;
      if (more != 0) steps.push_back({true, {rows, 0, more, n}, {rows, 0, more, columns}});
      rows += more;
    } else {
      const std::size_t more = edge(n, ++j, cut.column_panels, cut.taper) - columns;
      if (more != 0) steps.push_back({false, {0, columns, n, more}, {0, columns, rows, more}});
      columns += more;
    }
  }
  return steps;
}

} // namespace unified_memory
