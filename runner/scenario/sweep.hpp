#pragma once

#include "scenario/sequence.hpp"
#include "scenario/term.hpp"

namespace cuassay {

inline constexpr std::size_t point_limit = 1'000'000;
/// Combinations before `where` and merging, in a step or in all that is known before a run.
inline constexpr std::size_t candidate_limit = 10'000'000;
/// Values in all lists together, once ranges are expanded; each can take 40 bytes.
inline constexpr std::size_t value_limit = 3'000'000;

struct Range {
  Term from, to, by;
  bool is_geometric = false; ///< `by` is `times`, not `step`.
  Place place;
};

/// What `to`, and `step` or `times`, may be in a range of this parameter.
Parameter range_end(const Parameter& parameter);
Parameter range_stride(const Parameter& parameter, bool is_geometric);

/// Appends the values of a range, both ends included. Throws a Mistake.
void append_range(Sequence& out, const Range& range, const Tables& tables,
                  const Parameter& parameter);

using Item = std::variant<Term, std::shared_ptr<const Range>>;

/// The values that one parameter takes along an axis.
struct List {
  std::size_t parameter = 0;
  Place place;
  std::shared_ptr<const Sequence> values; ///< Null if they depend on results or the device...
  std::vector<Item> items;                ///< ...and then these give them.
};

/// Lists that advance together.
using SweepAxis = std::vector<List>;

void append_item(Sequence& out, const Item& item, const Tables& tables, const Parameter& parameter);

/// The names in an item whose values come later.
std::vector<Use> uses_in(const Item& item);

/// The mistake of a list that is not as long as the first of its axis.
Mistake unequal_length(const List& list, std::size_t length, std::size_t first_length,
                       const Description& plugin);

/// The mistake of passing point_limit or candidate_limit.
Mistake too_many_points(Place place);

struct Setting {
  std::size_t parameter = 0;
  Term term;
};

/// How a step's points are made.
struct Sweep {
  Place place;
  Values fixed;                  ///< Defaults and constants; absent for the other parameters.
  std::vector<Setting> deferred; ///< From the device and earlier steps.
  std::vector<SweepAxis> axes;   ///< Slowest first.
  std::vector<Setting> computed; ///< From the point's other parameters, in this order.
  std::optional<Term> where;
  std::vector<Setting> baseline;
  Place baseline_place;

  /// How the step uses each of Step::needs.
  struct Need {
    bool is_source = false;   ///< It gives parameters: the step runs once for each of its rows.
    bool needs_one = false;   ///< It is named in `baseline`, so it must select one row even then.
    bool shapes_plan = false; ///< It is named outside `expect`.
    Place place;

    [[nodiscard]] bool wants_one_row() const { return !is_source || needs_one; }
  };
  std::vector<Need> needs;
  bool needs_gpu = false; ///< It names a property of the device other than `count`.
  bool device_shapes_plan = false;
};

/// A quick hash for finding equal points, which can be continued. It is not stable across builds.
std::uint64_t quick_hash(const Value& value, std::uint64_t hash = 0);

} // namespace cuassay
