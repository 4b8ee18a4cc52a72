#include "schedule.hpp"

#include <algorithm>
#include <array>
#include <cuassay/errors.hpp>

namespace unified_memory {

namespace {

constexpr unsigned whole = 32;

constexpr Panel a(unsigned share) { return {Part::a_rows, share}; }
constexpr Panel b(unsigned share) { return {Part::b_columns, share}; }
constexpr Panel k(unsigned share) { return {Part::b_rows, share}; }
constexpr Panel direct(Panel panel) { return {panel.part, panel.share, true}; }

/// The whole number of a kernel's tiles that is nearest to `share` of n.
std::size_t edge(std::size_t n, unsigned share) {
  constexpr std::size_t tile = 64;
  if (share == whole) return n;
  return std::min(n, (n * share / whole + tile / 2) / tile * tile);
}

} // namespace

std::string Cut::name() const {
  std::string name;
  for (const Panel& panel : panels) {
    name += cuassay::text(name.empty() ? "" : " ", "ABK"[static_cast<int>(panel.part)], panel.share,
                          panel.direct ? "*" : "");
  }
  return two_lanes ? name + " in two lanes" : name;
}

// Rows of a and columns of b by turns keep the finished part of c near to a square, which is the
// most for the bytes uploaded. The rows of b make every copy contiguous and every block wide, but
// no download starts until all have arrived. Thin last panels leave little to do after the upload,
// and each panel costs the copy engine a gap.
std::vector<Cut> cuts_to_try(std::size_t n) {
  constexpr bool two_lanes = true;
  if (n <= 192) return {{{b(32), a(32)}}, {{b(32), direct(a(32))}}};
  if (n <= 640) {
    return {{{b(32), a(32)}},
            {{b(32), direct(a(32))}},
            {{b(32), a(16), a(16)}, two_lanes},
            {{b(32), a(16), direct(a(16))}, two_lanes}};
  }
  if (n <= 1400) {
    return {{{b(32), a(8), a(8), a(8), a(8)}, two_lanes},
            {{b(16), a(16), b(8), a(8), b(8), a(8)}},
            {{b(16), a(12), a(12), b(8), a(8), b(6), direct(b(2))}},
            {{b(16), a(16), b(8), a(8), a(8), b(6), direct(b(2))}}};
  }
  if (n <= 3200) {
    return {{{b(32), a(4), a(4), a(4), a(4), a(4), a(4), a(4), a(4)}, two_lanes},
            {{b(12), a(12), b(10), a(8), a(6), b(6), b(4), a(4), a(2)}},
            {{b(12), a(12), b(10), a(8), a(6), b(6), b(4), a(4), direct(a(2))}},
            {{b(12), a(12), b(8), a(8), b(8), a(4), a(4), b(4), a(2), direct(a(2))}, two_lanes},
            {{a(8), k(8), k(8), k(8), k(8), a(4), a(4), a(4), a(4), a(4), a(4)}, two_lanes}};
  }
  return {{{b(7), a(7), b(4), a(4), b(4), a(4), b(4), a(4), b(4), a(4), b(3), a(3), b(3), a(3),
            b(3), a(3)},
           two_lanes}};
}

std::vector<Step> schedule(std::size_t n, const std::vector<Panel>& panels) {
  std::vector<Step> steps;
  std::array<unsigned, 3> shares{}; // Uploaded so far, for each part.
  const auto reached = [&](Part part) {
    return edge(n, shares.at(static_cast<std::size_t>(part)));
  };
  for (const auto& [part, share, is_direct] : panels) {
    const std::size_t from = reached(part);
    shares.at(static_cast<std::size_t>(part)) += share;
    const std::size_t size = reached(part) - from;
    if (size == 0) continue;
    const std::size_t rows = reached(Part::a_rows);
    const std::size_t columns = reached(Part::b_rows) == n ? n : reached(Part::b_columns);
    if (part == Part::a_rows) {
      steps.push_back({true, {from, 0, size, n}, {from, 0, size, columns}, 0, n, is_direct});
    } else if (part == Part::b_columns) {
      steps.push_back({false, {0, from, n, size}, {0, from, rows, size}, 0, n, is_direct});
    } else {
      steps.push_back({false, {from, 0, size, n}, {0, 0, rows, n}, from, from + size, false});
    }
  }
  return steps;
}

} // namespace unified_memory
