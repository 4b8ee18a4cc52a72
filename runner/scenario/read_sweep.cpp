#include "model/format.hpp"
#include "model/names.hpp"
#include "model/readable.hpp"
#include "scenario/readers.hpp"

#include <algorithm>

namespace cuassay {

namespace {

bool uses_own_point(const Term& term) {
  return std::ranges::any_of(uses_of(term),
                             [](const Use& use) { return use.reference.table == own_table; });
}

class SweepReader {
public:
  SweepReader(Scope& scope, Step& step, Sweep& sweep)
      : scope_(scope), diagnostics_(scope.diagnostics()), plugin_(step.plugin), sweep_(sweep),
        given_in_(plugin_.parameters.size()) {
    sweep.fixed.resize(plugin_.parameters.size());
  }

  void params(const Node& node) {
    for_each(entries_of(node, "'params'"), [&](const KeyValue& entry) {
      const std::size_t index = claim(entry, "params");
      if (entry.value->is_list() || entry.value->is_mapping()) {
        throw Mistake(entry.value->place,
                      name(index) + " takes one value under 'params'; for several, use 'sweep'");
      }
      set(index, scope_.term(*entry.value, plugin_.parameters[index], Context::params));
    });
  }

  void sweep(const Node& node) {
    for_each(some_entries(node, "'sweep'"), [&](const KeyValue& entry) {
      const std::size_t index = claim(entry, "sweep");
      SweepAxis axis{read_list(*entry.value, plugin_, index, scope_)};
      if (const auto repeat = first_repeat(axis)) {
        const Value value = (*axis[0].values)[*repeat];
        throw Mistake(place_in(*entry.value, *repeat, axis[0].values->size()),
                      formatted("{} is listed twice for {}",
                                in_quotes(as_typed(value, plugin_.parameters[index].unit)),
                                name(index)));
      }
      sweep_.axes.push_back(std::move(axis));
    });
  }

  void zip(const Node& node) {
    SweepAxis axis;
    const bool all_read = for_each(some_entries(node, "'zip'"), [&](const KeyValue& entry) {
      List list = read_list(*entry.value, plugin_, claim(entry, "zip"), scope_);
      const auto first = std::ranges::find_if(axis, [](const List& l) { return !!l.values; });
      if (list.values && first != axis.end() && list.values->size() != first->values->size()) {
        throw unequal_length(list, list.values->size(), first->values->size(), plugin_);
      }
      axis.push_back(std::move(list));
    });
    if (!all_read) return;
    if (const auto repeat = first_repeat(axis)) {
      throw Mistake(node.place, formatted("position {} of 'zip' repeats an earlier one: its values "
                                          "are listed twice",
                                          *repeat + 1));
    }
    sweep_.axes.push_back(std::move(axis));
  }

  /// What a case leaves out comes from the step named by `inherit`, if any, or is the default.
  void cases(const Node& node, const Node* inherit) {
    const std::vector<const Node*> cases = items_of(scope_.follow(node), "'cases'");
    SweepAxis axis;
    bool all_read = true;
    for (const Node* one : cases) {
      all_read &= diagnostics_.attempt([&] {
        for_each(entries_of(*one, "a case"), [&](const KeyValue& entry) {
          const std::size_t index = parameter_named(entry, plugin_);
          if (given_in_[index] != "cases") axis.push_back({claim(entry, "cases"), node.place});
        });
      });
    }
    if (!all_read) return;
    if (axis.empty()) throw Mistake(node.place, "'cases' sets no parameter");
    for (List& list : axis) {
      for (const Node* one : cases)
        all_read &= diagnostics_.attempt([&] { add_case(*one, inherit, list); });
      if (all_read) settle_list(list, plugin_, scope_.reading());
    }
    if (!all_read) return;
    if (const auto repeat = first_repeat(axis)) {
      throw Mistake(cases[*repeat]->place, "this case is listed twice");
    }
    sweep_.axes.push_back(std::move(axis));
  }

  /// Takes each parameter that the earlier step has too, unless this step gives it.
  void inherit(const Node& node) {
    const std::string& id = text_of(node, "'inherit'");
    bool any = false;
    for (std::size_t i = 0; i < given_in_.size(); ++i) {
      if (!offers(node, i)) continue;
      any |= given_in_[i].empty() || given_in_[i] == "cases";
      if (!given_in_[i].empty()) continue;
      given_in_[i] = "inherit";
      diagnostics_.attempt([&] { set(i, inherited(node, i)); });
    }
    if (!any) {
      throw Mistake(node.place, formatted("step '{}' has no parameter for this one to take", id));
    }
  }

  void baseline(const Node& node) {
    sweep_.baseline_place = node.place;
    const bool all_read = for_each(some_entries(node, "'baseline'"), [&](const KeyValue& entry) {
      const std::size_t index = parameter_named(entry, plugin_);
      sweep_.baseline.push_back(
          {index, scope_.term(*entry.value, plugin_.parameters[index], Context::baseline)});
    });
    const auto is_fixed = [&](const Setting& s) { return !is_absent(sweep_.fixed[s.parameter]); };
    if (all_read && std::ranges::all_of(sweep_.baseline, is_fixed)) {
      throw Mistake(node.place, "'baseline' names no parameter that is swept, so there is nothing "
                                "to compare; list its values under 'sweep'");
    }
  }

  void fill_defaults() {
    for (std::size_t i = 0; i < given_in_.size(); ++i) {
      if (given_in_[i].empty()) {
        diagnostics_.attempt([&] { sweep_.fixed[i] = default_of(i, sweep_.place); });
      }
    }
  }

  /// A computed parameter can use only those computed above it.
  void check_order() {
    for (auto setting = sweep_.computed.begin(); setting != sweep_.computed.end(); ++setting) {
      for (const Use& use : uses_of(setting->term)) {
        const auto is_used = [&](const Setting& s) { return s.parameter == use.reference.index; };
        if (use.reference.table == own_table &&
            std::any_of(setting, sweep_.computed.end(), is_used)) {
          diagnostics_.add(setting->term.place,
                           formatted("{} has no value yet: it must be set above this", use.name));
        }
      }
    }
  }

private:
  [[nodiscard]] const std::string& name(std::size_t index) const {
    return plugin_.parameters[index].name;
  }

  bool for_each(const std::vector<KeyValue>& entries,
                const std::function<void(const KeyValue&)>& read) {
    bool all_read = true;
    for (const KeyValue& entry : entries) all_read &= diagnostics_.attempt([&] { read(entry); });
    return all_read;
  }

  static std::vector<KeyValue> some_entries(const Node& node, std::string_view what) {
    std::vector<KeyValue> entries = entries_of(node, what);
    if (entries.empty()) throw Mistake(node.place, formatted("{} is empty", what));
    return entries;
  }

  /// The place of a list's value, if no range among its items hides it.
  [[nodiscard]] Place place_in(const Node& written, std::size_t index, std::size_t size) const {
    const Node& list = scope_.follow(written);
    return list.is_list() && list.children.size() == size ? list.children[index]->place
                                                          : list.place;
  }

  std::size_t claim(const KeyValue& entry, std::string_view key) {
    const std::size_t index = parameter_named(entry, plugin_);
    if (!given_in_[index].empty()) {
      throw Mistake(entry.key->place, formatted("{} is given in both '{}' and '{}'; keep one",
                                                name(index), given_in_[index], key));
    }
    given_in_[index] = key;
    return index;
  }

  void set(std::size_t index, Term term) {
    if (!term.expression) {
      sweep_.fixed[index] = std::move(term.constant);
    } else {
      (uses_own_point(term) ? sweep_.computed : sweep_.deferred)
          .push_back({index, std::move(term)});
    }
  }

  [[nodiscard]] const Value& default_of(std::size_t index, Place place) const {
    const Value& value = plugin_.parameters[index].default_value;
    if (!is_absent(value)) return value;
    throw Mistake(place, formatted("plugin '{}' needs a value for {}, which has no default",
                                   plugin_.name, name(index)));
  }

  void add_case(const Node& one, const Node* inherit, List& list) {
    const std::size_t index = list.parameter;
    const auto add = [&](Term term) { add_item(list, std::move(term), scope_.reading()); };
    for (const KeyValue& entry : entries_of(one, "a case")) {
      if (entry.key->text != name(index)) continue;
      return add(scope_.term(*entry.value, plugin_.parameters[index], Context::axis));
    }
    if (inherit != nullptr && offers(*inherit, index)) return add(inherited(*inherit, index));
    add({default_of(index, one.place), nullptr, one.place});
  }

  /// Whether the earlier step with this id has the parameter too.
  [[nodiscard]] bool offers(const Node& id, std::size_t index) const {
    try {
      const std::size_t position = scope_.earlier_step(text_of(id, "'inherit'"), id.place);
      const Description& plugin = scope_.reading().scenario.steps[position].plugin;
      return index_named(plugin.parameters, name(index)).has_value();
    } catch (const InputError& error) {
      throw Mistake(id.place, error.what());
    }
  }

  Term inherited(const Node& id, std::size_t index) {
    const Node value{.kind = Node::Kind::scalar,
                     .place = id.place,
                     .text = formatted("$({}.{})", id.text, name(index))};
    return scope_.term(value, plugin_.parameters[index], Context::axis);
  }

  Scope& scope_;
  Diagnostics& diagnostics_;
  const Description& plugin_;
  Sweep& sweep_;
  std::vector<std::string_view> given_in_; ///< For each parameter, the key that gives it.
};

/// Lists whose values come later have at least one.
void check_size(const Sweep& sweep) {
  double size = 1;
  for (const SweepAxis& axis : sweep.axes) {
    if (axis[0].values) size *= static_cast<double>(axis[0].values->size());
  }
  if (size > static_cast<double>(sweep.where ? candidate_limit : point_limit)) {
    throw too_many_points(sweep.place);
  }
}

} // namespace

void read_sweep(const Fields& fields, Scope& scope, Step& step, Sweep& sweep) {
  Diagnostics& diagnostics = scope.diagnostics();
  const std::size_t mistakes = diagnostics.count();
  SweepReader reader(scope, step, sweep);
  fields.read("params", [&](const Node& node) { reader.params(node); });
  fields.read("zip", [&](const Node& node) { reader.zip(node); });
  fields.read("cases", [&](const Node& node) {
    if (fields.find("zip") != nullptr) {
      throw Mistake(node.place, "a step takes 'zip' or 'cases', not both");
    }
    reader.cases(node, fields.find("inherit"));
  });
  fields.read("sweep", [&](const Node& node) { reader.sweep(node); });
  fields.read("inherit", [&](const Node& node) { reader.inherit(node); });
  // A parameter that is missing may only have been misspelt.
  if (diagnostics.count() == mistakes) reader.fill_defaults();
  reader.check_order();
  const bool where_read = fields.read("where", [&](const Node& node) {
    sweep.where = scope.condition(node, "'where'", Context::where);
  });
  step.has_baseline = fields.find("baseline") != nullptr;
  fields.read("baseline", [&](const Node& node) { reader.baseline(node); });
  if (where_read) diagnostics.attempt([&] { check_size(sweep); });
}

} // namespace cuassay
