#include "scenario/scope.hpp"

#include "model/format.hpp"
#include "model/names.hpp"
#include "scenario/bindings.hpp"
#include "scenario/convert.hpp"

#include <algorithm>
#include <ranges>

namespace cuassay {

namespace {

Symbol symbol_of(const Column& column, Reference reference) {
  return {.type = column.type, .unit = column.unit, .reference = reference};
}

template <class Enum>
std::vector<std::string> all_names() {
  return {enum_names<Enum>.begin(), enum_names<Enum>.end()};
}

Symbol column_symbol(const Step& step, std::size_t column, Reference reference) {
  const Columns& columns = step.columns;
  Symbol symbol = symbol_of(columns.all()[column], reference);
  if (columns.all()[column].role == Role::parameter) {
    symbol.choices = step.plugin.parameters[column - columns.parameter(0)].choices;
  }
  if (column == columns.at(Field::status)) symbol.choices = all_names<Status>();
  if (column == columns.at(Field::timing)) symbol.choices = all_names<TimingKind>();
  return symbol;
}

void require_values(const Step& step, std::size_t column) {
  if (const std::string why = why_always_empty(step, column); !why.empty()) throw InputError(why);
}

template <class Map>
std::vector<std::string> keys_of(const Map& map) {
  return {std::from_range, std::views::keys(map)};
}

} // namespace

void Reading::count_values(std::size_t count, Place place) {
  values += count;
  if (values <= value_limit) return;
  diagnostics.stop(place, formatted("the scenario is too large: its lists, ranges and expressions "
                                    "come to more than {} values",
                                    value_limit));
}

const Node& Scope::follow(const Node& node) const {
  constexpr std::string_view prefix = "vars.";
  const std::string_view text = node.text;
  if (!text.starts_with("$(") || !text.ends_with(")")) return node;
  const std::string_view name = trimmed(text.substr(2, text.size() - 3));
  if (!name.starts_with(prefix)) return node;
  const auto var = reading_.vars.find(name.substr(prefix.size()));
  return var == reading_.vars.end() || var->second.node == nullptr ? node : *var->second.node;
}

Term Scope::term(const Node& node, const Parameter& parameter, Context context) {
  const Node& source = follow(node).is_scalar() ? follow(node) : node;
  const std::string& text = text_of(source, parameter.name);
  const auto known = [&](Value value) { return Term{std::move(value), nullptr, node.place}; };
  try {
    if (!text.contains('$')) return known(read_value(text, parameter));
    Expression expression = interpolation(source, context);
    const Value& constant = expression.tree.symbol.constant;
    if (type_of(constant) == Type::text) return known(read_value(to_text(constant), parameter));
    check_suits(expression.tree, parameter);
    if (!is_absent(constant)) return known(fit_value(constant, parameter));
    return {{}, std::make_shared<const Expression>(std::move(expression)), node.place};
  } catch (const InputError& error) {
    throw Mistake(source.place, error.what());
  }
}

Value Scope::constant(const Node& node, const Parameter& parameter) {
  return term(node, parameter, Context::constant).constant;
}

Term Scope::condition(const Node& node, std::string_view what, Context context) {
  if (trimmed(text_of(node, what)).empty())
    throw Mistake(node.place, formatted("{} is empty", what));
  Expression expression = parse(node, context, parse_expression);
  if (const Type type = expression.tree.symbol.type; type != Type::boolean) {
    throw Mistake(node.place, formatted("{} must be true or false, as a comparison is, but this "
                                        "is {}",
                                        what, kind_of(type)));
  }
  return {{}, std::make_shared<const Expression>(std::move(expression)), node.place};
}

Expression Scope::interpolation(const Node& node, Context context) {
  return parse(node, context, parse_interpolation);
}

Expression Scope::parse(const Node& node, Context context, decltype(parse_expression)& parser) {
  // A tree takes about as much memory as this many values.
  reading_.count_values(20 + 4 * std::min(node.text.size(), text_limit), node.place);
  try {
    return parser(node.text,
                  [&](std::string_view name) { return resolve(name, context, node.place); });
  } catch (const ExpressionError& error) {
    throw mistake_at(node.place, node.text, error);
  }
}

Symbol Scope::resolve(std::string_view name, Context context, Place place) {
  const std::size_t dot = name.find('.');
  const std::string_view prefix = name.substr(0, dot);
  const bool is_bare = dot == std::string_view::npos;
  if (!is_bare && prefix == "vars") return variable(name.substr(dot + 1), place);
  if (context == Context::constant) {
    throw InputError(formatted("{} is not known here; only vars.NAME is{}", in_quotes(name),
                               is_bare ? hint_for_bare(name) : ""));
  }
  if (is_bare) return own_column(name, context);
  if (prefix == "device") return device_property(name.substr(dot + 1), context);
  return earlier_column(prefix, name.substr(dot + 1), context, place);
}

Symbol Scope::variable(std::string_view name, Place place) const {
  const auto found = reading_.vars.find(name);
  if (found == reading_.vars.end()) {
    throw InputError("unknown variable " + in_quotes(name) +
                     (reading_.vars.empty() ? "; declare it above, under 'vars'"
                                            : suggestion(name, keys_of(reading_.vars))));
  }
  const Reading::Var& var = found->second;
  if (var.symbol.type != Type::none) return var.symbol;
  if (var.node == nullptr) throw Mistake(place, "");
  throw InputError(formatted("vars.{} holds several values, so it can only stand alone where a "
                             "list can, as under 'sweep'",
                             name));
}

Symbol Scope::device_property(std::string_view name, Context context) {
  const auto index = index_named(device_columns(), name);
  if (!index) {
    throw InputError("unknown device property " + in_quotes(name) +
                     suggestion(name, names_in(device_columns())));
  }
  sweep_->needs_gpu |= *index != 0;
  sweep_->device_shapes_plan |= context != Context::expect;
  return symbol_of(device_columns()[*index], {device_table, *index});
}

std::size_t Scope::earlier_step(std::string_view id, Place place) const {
  const std::vector<Step>& steps = reading_.scenario.steps;
  const auto found = std::ranges::find(steps, id, &Step::id);
  if (found != steps.end()) {
    if (!found->sweep) throw Mistake(place, "");
    return found - steps.begin();
  }
  if (id == step_->id) {
    throw InputError("a step cannot refer to itself; a bare name is a column of its own point");
  }
  if (std::ranges::contains(reading_.ids, id)) {
    throw InputError(formatted("forward reference: step {} comes later; move it before this one",
                               in_quotes(id)));
  }
  std::vector<std::string> prefixes{"vars", "device"};
  for (const Step& step : steps) prefixes.push_back(step.id);
  throw InputError("unknown step " + in_quotes(id) + suggestion(id, prefixes));
}

Symbol Scope::earlier_column(std::string_view id, std::string_view name, Context context,
                             Place place) {
  const std::size_t position = earlier_step(id, place);
  const Step& earlier = reading_.scenario.steps[position];
  const auto column = earlier.columns.find(name);
  if (!column) {
    throw InputError(formatted("step '{}' has no column {}{}", id, in_quotes(name),
                               suggestion(name, names_in(earlier.columns.all()))));
  }
  require_values(earlier, *column);
  const std::size_t k = std::ranges::find(step_->needs, position) - step_->needs.begin();
  if (k == step_->needs.size()) {
    step_->needs.push_back(position);
    sweep_->needs.push_back({.place = place});
  }
  Sweep::Need& need = sweep_->needs[k];
  need.is_source |= context == Context::axis || context == Context::params;
  need.needs_one |= context == Context::baseline;
  need.shapes_plan |= context != Context::expect;
  return column_symbol(earlier, *column, {first_step_table + k, *column});
}

Symbol Scope::own_column(std::string_view name, Context context) const {
  const Columns& columns = step_->columns;
  const auto column = columns.find(name);
  if (!column) {
    std::string hint = hint_for_bare(name);
    if (hint.empty()) {
      hint = suggestion(name, context == Context::expect ? names_in(columns.all())
                                                         : names_in(step_->plugin.parameters));
    }
    throw InputError("unknown name " + in_quotes(name) + hint);
  }
  if (context == Context::expect) {
    if (*column == columns.at(Field::selected)) {
      throw InputError("'selected' is decided only after 'expect'");
    }
    require_values(*step_, *column);
    return column_symbol(*step_, *column, {own_table, *column});
  }
  if (columns.all()[*column].role != Role::parameter) {
    throw InputError(formatted("'{}' is a result, not known before the point has run; test it in "
                               "'expect', or name an earlier step's as STEP.{}",
                               name, name));
  }
  if (context != Context::params && context != Context::where) {
    throw InputError(formatted("a value that depends on '{}' belongs under 'params'", name));
  }
  return column_symbol(*step_, *column, {own_table, *column - columns.parameter(0)});
}

std::string Scope::hint_for_bare(std::string_view name) const {
  if (reading_.vars.contains(name)) return formatted("; did you mean 'vars.{}'?", name);
  if (step_ == nullptr) return "";
  for (const Parameter& parameter : step_->plugin.parameters) {
    if (find_choice(name, parameter.choices))
      return "; text needs quotes, as in " + in_quotes(name);
  }
  return index_named(device_columns(), name) ? formatted("; did you mean 'device.{}'?", name) : "";
}

std::string why_always_empty(const Step& step, std::size_t column) {
  const bool is_speedup =
      column >= step.columns.at(Field::speedup) && column <= step.columns.at(Field::speedup_high);
  if (!is_speedup || step.has_baseline) return "";
  return formatted("step {} has no 'baseline', and so no speedup", in_quotes(step.id));
}

std::size_t parameter_named(const KeyValue& entry, const Description& plugin) {
  if (const auto index = index_named(plugin.parameters, entry.key->text)) return *index;
  throw unknown_key(entry, "parameter", names_in(plugin.parameters));
}

} // namespace cuassay
