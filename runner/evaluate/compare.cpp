#include "evaluate/compare.hpp"

#include "evaluate/labels.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>
#include <unordered_set>

namespace cuassay::compare {

namespace {

using Rows = std::vector<const RowReading*>;

/// A parameter of the old step, the new one, or both.
struct Axis {
  std::optional<std::size_t> before, after;
  Value fallback; ///< Its default, which stands in on the side that lacks it.
  bool in_key = false, is_carried = false, is_steady = false;
};

using std::ranges::contains;

std::vector<Axis> axes_of(const Step& before, const Step& after) {
  std::vector<Axis> axes;
  for (std::size_t i = 0; i < after.plugin.parameters.size(); ++i) {
    const Parameter& parameter = after.plugin.parameters[i];
    const auto old = index_named(before.plugin.parameters, parameter.name);
    const bool in_key =
        old && (after.key    ? contains(*after.key, i)
                : before.key ? contains(*before.key, *old)
                             : !is_incidental(after, i) && !is_incidental(before, *old));
    const bool is_carried = old && (contains(after.carried, i) || contains(before.carried, *old));
    axes.push_back({old, i, parameter.default_value, in_key, is_carried});
  }
  for (std::size_t i = 0; i < before.plugin.parameters.size(); ++i) {
    const Parameter& parameter = before.plugin.parameters[i];
    if (index_named(after.plugin.parameters, parameter.name)) continue;
    axes.push_back({i, std::nullopt, parameter.default_value});
  }
  return axes;
}

/// Each holds those before it. `carried` adds Step::carried to the key, and `steady` the parameters
/// that take the same values in the rows still unpaired on both sides.
enum class Shared : std::uint8_t { key, carried, steady, all };

/// What two rows must have in common to be paired in one round.
struct Likeness {
  Shared parameters;
  bool location;
};
constexpr std::array<Likeness, 8> rounds{{{Shared::all, true},
                                          {Shared::steady, true},
                                          {Shared::carried, true},
                                          {Shared::key, true},
                                          {Shared::all, false},
                                          {Shared::steady, false},
                                          {Shared::carried, false},
                                          {Shared::key, false}}};

/// Finds a partner among one step's old rows for each of its new ones.
class StepPairing {
public:
  StepPairing(const Rows& before, const Rows& after, bool by_location)
      : before_(before), after_(after), axes_(axes_of(*before[0]->step, *after[0]->step)) {
    for (const Likeness likeness : rounds) {
      if (by_location || !likeness.location) pair_up(likeness);
    }
    lend_to_new_locations();
  }

  [[nodiscard]] const RowReading* partner(const RowReading* after) const {
    const auto found = partners_.find(after);
    return found == partners_.end() ? nullptr : found->second;
  }
  [[nodiscard]] bool is_taken(const RowReading* before) const { return taken_.contains(before); }

private:
  using Side = std::optional<std::size_t> Axis::*;

  static const Value& value_of(const RowReading& row, const Axis& axis, Side side) {
    return axis.*side ? row.parameters[*(axis.*side)] : axis.fallback;
  }

  void find_steady_axes() {
    for (Axis& axis : axes_) {
      std::set<Value> before, after;
      for (const RowReading* row : before_) {
        if (!is_taken(row)) before.insert(value_of(*row, axis, &Axis::before));
      }
      for (const RowReading* row : after_) {
        if (!partners_.contains(row)) after.insert(value_of(*row, axis, &Axis::after));
      }
      axis.is_steady = before == after;
    }
  }

  [[nodiscard]] std::string key(const RowReading& row, Side side, Likeness likeness) const {
    std::string text = row.point.empty() ? "unplanned" : "";
    for (const Axis& axis : axes_) {
      const bool counts = axis.in_key || likeness.parameters == Shared::all ||
                          (axis.is_steady && likeness.parameters >= Shared::steady) ||
                          (axis.is_carried && likeness.parameters >= Shared::carried);
      if (counts && !row.point.empty()) append_key(text, value_of(row, axis, side));
    }
    if (likeness.location) {
      append_key(text, row.location->host);
      append_key(text, row.location->device);
    }
    return text;
  }

  /// Rows that are equally alike pair by rank, the best with the best.
  void pair_up(Likeness likeness) {
    if (partners_.size() == std::min(before_.size(), after_.size())) return;
    if (likeness.parameters == Shared::steady) find_steady_axes();
    std::unordered_map<std::string, std::pair<Rows, Rows>> groups;
    for (const RowReading* row : before_) {
      if (!is_taken(row)) groups[key(*row, &Axis::before, likeness)].first.push_back(row);
    }
    for (const RowReading* row : after_) {
      if (!partners_.contains(row)) groups[key(*row, &Axis::after, likeness)].second.push_back(row);
    }
    for (auto& [text, group] : groups) {
      auto& [before, after] = group;
      std::ranges::stable_sort(before, is_ahead);
      std::ranges::stable_sort(after, is_ahead);
      for (std::size_t i = 0; i < std::min(before.size(), after.size()); ++i) {
        partners_[after[i]] = before[i];
        taken_.insert(before[i]);
      }
    }
  }

  /// A lane that the old run lacks is still held to it: to the slowest of its like rows.
  void lend_to_new_locations() {
    if (partners_.size() == after_.size()) return;
    std::set<std::pair<Value, Value>> known;
    for (const RowReading* row : before_) known.emplace(row->location->host, row->location->device);
    const bool one_lane = std::ranges::all_of(
        after_, [&](const RowReading* row) { return row->location == after_[0]->location; });
    if (one_lane) return;
    for (const Shared shared : {Shared::all, Shared::carried, Shared::key}) {
      const Likeness likeness{shared, false};
      std::unordered_map<std::string, const RowReading*> slowest;
      for (const RowReading* row : before_) {
        if (!row->figure) continue;
        const RowReading*& kept = slowest[key(*row, &Axis::before, likeness)];
        if (kept == nullptr || is_ahead(kept, row)) kept = row;
      }
      for (const RowReading* row : after_) {
        if (known.contains({row->location->host, row->location->device})) continue;
        const auto found = slowest.find(key(*row, &Axis::after, likeness));
        if (found != slowest.end()) partners_.try_emplace(row, found->second);
      }
    }
  }

  const Rows& before_;
  const Rows& after_;
  std::vector<Axis> axes_;
  std::unordered_map<const RowReading*, const RowReading*> partners_;
  std::unordered_set<const RowReading*> taken_;
};

/// The row that says why the new step has no points where `before` ran.
const RowReading* obstacle_for(const RowReading& before, const Rows& obstacles) {
  const auto same_place = std::ranges::find_if(obstacles, [&](const RowReading* row) {
    return row->location->host == before.location->host &&
           row->location->device == before.location->device;
  });
  if (same_place != obstacles.end()) return *same_place;
  return obstacles.empty() ? nullptr : obstacles.front();
}

void compare_step(const Rows& before, const Rows& after, const PairingRules& rules,
                  std::vector<Finding>& findings) {
  const auto add = [&](const RowReading* old_row, const RowReading* new_row) {
    const auto is_mute = [](const RowReading* row) {
      return row == nullptr || (row->status == Status::ok && !row->figure);
    };
    if (is_mute(old_row) && is_mute(new_row) && new_row != nullptr) return;
    findings.push_back(judge(old_row, new_row, rules.threshold));
  };
  if (before.empty() || after.empty()) {
    for (const RowReading* row : after) add(nullptr, row);
    for (const RowReading* row : before) add(row, nullptr);
    return;
  }

  const StepPairing pairing(before, after, !rules.pooled);
  Rows obstacles;
  for (const RowReading* row : after) {
    if (row->point.empty() && pairing.partner(row) == nullptr) {
      obstacles.push_back(row);
    } else {
      add(pairing.partner(row), row);
    }
  }
  std::set<const RowReading*> blamed;
  for (const RowReading* row : before) {
    // An old step that could not be planned has no point to miss.
    if (pairing.is_taken(row) || row->point.empty()) continue;
    add(row, *blamed.insert(obstacle_for(*row, obstacles)).first);
  }
  for (const RowReading* row : obstacles) {
    if (!blamed.contains(row)) add(nullptr, row);
  }
}

} // namespace

std::vector<Finding> compare_runs(const Readings& before, const Readings& after,
                                  const PairingRules& rules) {
  std::vector<std::string_view> order;
  std::map<std::string_view, std::pair<Rows, Rows>> steps;
  const auto rows_of = [&](const RowReading& row) -> std::pair<Rows, Rows>& {
    const auto [entry, is_new] = steps.try_emplace(row.step->id);
    if (is_new) order.push_back(entry->first);
    return entry->second;
  };
  for (const RowReading& row : after.all()) rows_of(row).second.push_back(&row);
  for (const RowReading& row : before.all()) rows_of(row).first.push_back(&row);

  std::vector<Finding> findings;
  for (const std::string_view id : order) {
    compare_step(steps[id].first, steps[id].second, rules, findings);
  }
  return findings;
}

} // namespace cuassay::compare
