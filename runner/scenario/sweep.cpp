#include "scenario/sweep.hpp"

#include "model/format.hpp"

namespace cuassay {

void append_item(Sequence& out, const Item& item, const Tables& tables,
                 const Parameter& parameter) {
  if (const auto* term = std::get_if<Term>(&item)) {
    out.push_back(value_of(*term, tables, parameter));
  } else {
    append_range(out, *std::get<1>(item), tables, parameter);
  }
}

std::vector<Use> uses_in(const Item& item) {
  if (const auto* term = std::get_if<Term>(&item)) return uses_of(*term);
  const Range& range = *std::get<1>(item);
  std::vector<Use> uses;
  for (const Term* term : {&range.from, &range.to, &range.by}) {
    uses.insert(uses.end(), uses_of(*term).begin(), uses_of(*term).end());
  }
  return uses;
}

Mistake unequal_length(const List& list, std::size_t length, std::size_t first_length,
                       const Description& plugin) {
  return {list.place, formatted("the lists in 'zip' must be of equal length, but {} has {} and the "
                                "first has {}",
                                plugin.parameters[list.parameter].name, counted(length, "value"),
                                first_length)};
}

Mistake too_many_points(Place place) {
  return {place, formatted("too many points: a run has at most {}, out of {} combinations before "
                           "'where'",
                           point_limit, candidate_limit)};
}

std::uint64_t quick_hash(const Value& value, std::uint64_t hash) {
  // The standard hash of an integer is the integer, so its bits need mixing (SplitMix64).
  hash += std::hash<Value>{}(value) + 0x9e3779b97f4a7c15U;
  hash = (hash ^ (hash >> 30U)) * 0xbf58476d1ce4e5b9U;
  hash = (hash ^ (hash >> 27U)) * 0x94d049bb133111ebU;
  return hash ^ (hash >> 31U);
}

} // namespace cuassay
