#include "model/format.hpp"
#include "model/names.hpp"
#include "model/quantity.hpp"
#include "model/readable.hpp"
#include "scenario/convert.hpp"
#include "scenario/readers.hpp"
#include "scenario/yaml.hpp"

namespace cuassay {

namespace {

constexpr std::size_t variable_limit = 5000;
/// Beyond the last line of any file.
constexpr std::uint32_t first_assignment_line = 1U << 30U;

Symbol typed(const std::string& text) {
  try {
    const Quantity quantity = parse_quantity(text);
    return {type_of(quantity.number), quantity.unit, {}, quantity.number, text};
  } catch (const InputError&) {
    if (const auto truth = find_boolean(text)) return {Type::boolean, "", {}, *truth, text};
    return {Type::text, "", {}, text};
  }
}

Reading::Var read_var(const Node& written, const std::string& name, Scope& scope) {
  const Node& node = scope.follow(written);
  if (node.is_list() || node.is_mapping()) return {&node, {}};
  const std::string& text = text_of(node, name);
  if (text.size() > text_limit) {
    throw Mistake(node.place, formatted("{} is over {} bytes long", name, text_limit));
  }
  if (!text.contains('$')) return {&node, typed(text)};
  Symbol symbol = scope.interpolation(node, Context::constant).tree.symbol;
  return {nullptr, symbol.type == Type::text ? typed(to_text(symbol.constant)) : symbol};
}

/// A list or a range on one line. `collect` repeats it in every row, so a long one ends early.
void append_flow(std::string& out, const Node& node) {
  constexpr std::size_t longest = 256;
  if (!node.is_list() && !node.is_mapping()) {
    out += node.text;
    return;
  }
  out += node.is_list() ? '[' : '{';
  for (std::size_t i = 0; i < node.children.size(); ++i) {
    if (i > 0) out += node.is_mapping() && i % 2 == 1 ? ": " : ", ";
    if (out.size() > longest) {
      out += "...";
      break;
    }
    append_flow(out, *node.children[i]);
  }
  out += node.is_list() ? ']' : '}';
}

Value recorded_value(const Reading::Var& var) {
  if (var.node == nullptr || var.node->is_scalar()) return var.symbol.constant;
  std::string text;
  append_flow(text, *var.node);
  return text;
}

/// The YAML that stands for the text of a `--set`. Commas make a list only if the variable is one.
std::string assigned_yaml(const std::string& text, const Node& declared) {
  const bool is_several = declared.is_list() || declared.is_mapping();
  const bool has_brackets = text.starts_with('[') || text.starts_with('{');
  if (has_brackets && (is_several || is_numeric(typed(declared.text).type))) return text;
  return is_several ? "[" + joined(yaml_items(text), ",") + "]" : yaml_quoted(text);
}

/// Parses a `--set` as the file is parsed, and puts all its nodes on the line of `place`.
const Node& assigned_node(const std::string& text, const Node& declared, Place place,
                          NodeStore& store) {
  const std::size_t first = store.size();
  try {
    const SourceText origin{.bytes = assigned_yaml(text, declared),
                            .arguments = {{0, "its value"}}};
    Diagnostics diagnostics(origin);
    const Node& node = parse_yaml(origin, store, diagnostics);
    diagnostics.throw_if_any();
    for (std::size_t i = first; i < store.size(); ++i) store[i].place.line = place.line;
    return node;
  } catch (const std::runtime_error& error) {
    throw Mistake(place, error.what());
  }
}

void assign(const std::string& assignment, Place place, std::vector<KeyValue>& entries,
            const Scope& scope, NodeStore& store) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string::npos) throw Mistake(place, "expected NAME=VALUE");
  const std::string_view name = trimmed(std::string_view(assignment).substr(0, equals));
  std::vector<std::string> known;
  for (KeyValue& entry : entries) {
    known.push_back(entry.key->text);
    if (entry.key->text != name) continue;
    if (entry.value->place.line >= first_assignment_line) {
      throw Mistake(place, in_quotes(name) + " is set twice");
    }
    entry.value =
        &assigned_node(assignment.substr(equals + 1), scope.follow(*entry.value), place, store);
    return;
  }
  throw Mistake(place,
                "unknown variable " + in_quotes(name) +
                    (known.empty() ? "; the scenario has no 'vars'" : suggestion(name, known)));
}

} // namespace

void read_vars(const Node* node, const std::vector<std::string>& assignments, Reading& reading,
               SourceText& origin, NodeStore& store) {
  Diagnostics& diagnostics = reading.diagnostics;
  Scope scope(reading);
  std::vector<KeyValue> entries;
  if (node != nullptr) diagnostics.attempt([&] { entries = entries_of(*node, "'vars'"); });
  if (entries.size() > variable_limit) {
    throw Mistake(node->place, formatted("a scenario has at most {} variables", variable_limit));
  }
  Place place{first_assignment_line, 0};
  for (const std::string& assignment : assignments) {
    origin.arguments[++place.line] = "--set " + printable(assignment);
    diagnostics.attempt([&] { assign(assignment, place, entries, scope, store); });
  }
  for (const KeyValue& entry : entries) {
    const std::string& name = entry.key->text;
    Reading::Var var;
    diagnostics.attempt([&] {
      check_name(name, "a variable", entry.key->place);
      var = read_var(*entry.value, name, scope);
    });
    reading.scenario.vars.push_back({name, recorded_value(var), var.symbol.unit});
    reading.vars.emplace(name, std::move(var));
  }
}

void check_name(const std::string& name, std::string_view what, Place place) {
  if (is_reserved_name(name)) {
    throw Mistake(place, formatted("'{}' is reserved, and cannot name {}", name, what));
  }
  if (!is_valid_name(name)) {
    throw Mistake(place, formatted("{} cannot name {}: use up to 64 of a-z, 0-9 and _, beginning "
                                   "with a letter",
                                   in_quotes(name), what));
  }
}

} // namespace cuassay
