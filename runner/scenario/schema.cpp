#include "scenario/schema.hpp"

#include "model/format.hpp"
#include "model/names.hpp"
#include "model/readable.hpp"
#include "model/row.hpp"
#include "scenario/keys.hpp"

#include <nlohmann/json.hpp>

#include <cctype>

namespace cuassay {

namespace {

using Json = nlohmann::json;
using Members = std::map<std::string, Json>;

Json typed(const char* type) { return {{"type", type}}; }
Json any_of(const std::vector<Json>& forms) { return {{"anyOf", forms}}; }
Json matching(const std::string& pattern) { return {{"type", "string"}, {"pattern", pattern}}; }
Json one_of(const std::vector<std::string>& choices) { return {{"enum", choices}}; }
Json expression() { return matching(R"(\$\()"); }
Json list_of(const Json& item) { return {{"type", "array"}, {"items", item}}; }
Json one_or_list(const Json& item) { return any_of({item, list_of(item)}); }

/// An editor that does not merge `<<` sees it as a key.
Json mapping(Members members) {
  members["<<"] = Json::object();
  return {{"type", Json::array({"object", "null"})},
          {"properties", members},
          {"additionalProperties", false}};
}

Json fields(std::span<const Key> keys, Members members) {
  for (const Key& key : keys) {
    Json& member = members[std::string(key.name)];
    member["description"] = key.help;
  }
  return mapping(std::move(members));
}

/// The list is for completion. JSON Schema has no flag for letter case, so a pattern spells it out.
Json choice_in_any_case(const std::vector<std::string>& choices) {
  std::vector<std::string> patterns;
  for (const std::string& choice : choices) {
    std::string& pattern = patterns.emplace_back();
    for (const char c : choice) {
      const auto byte = static_cast<unsigned char>(c);
      if (std::isalpha(byte) != 0) {
        pattern += {'[', static_cast<char>(std::tolower(byte)),
                    static_cast<char>(std::toupper(byte)), ']'};
        continue;
      }
      if (std::string_view(R"(\^$.|?*+()[]{})").contains(c)) pattern += '\\';
      pattern += c;
    }
  }
  std::vector<Json> forms{one_of(choices), matching("^(" + joined(patterns, "|") + ")$")};
  // To YAML, a choice such as 16 or true is not text.
  for (const std::string& choice : choices) {
    const Json scalar = Json::parse(choice, nullptr, false);
    if (scalar.is_number() || scalar.is_boolean()) forms.push_back({{"const", scalar}});
  }
  return any_of(forms);
}

Json number(const Parameter& parameter) {
  Json plain = typed(parameter.type == Type::integer ? "integer" : "number");
  if (const auto min = as_number(parameter.min)) plain["minimum"] = *min;
  if (const auto max = as_number(parameter.max)) plain["maximum"] = *max;
  return any_of({plain, matching(R"(^[-+]?\.?[0-9][^,]*$)")});
}

Json literal(const Parameter& parameter) {
  if (parameter.type == Type::boolean) {
    return choice_in_any_case({"true", "false", "yes", "no", "on", "off", "0", "1"});
  }
  if (parameter.type != Type::text) return number(parameter);
  if (!parameter.choices.empty()) return choice_in_any_case(parameter.choices);
  return {{"type", Json::array({"string", "number", "boolean"})}};
}

Json described(Json schema, const Parameter& parameter) {
  std::string help = parameter.help;
  if (!is_absent(parameter.default_value)) {
    help += " (default " + as_typed(parameter.default_value, parameter.unit) + ")";
  }
  schema["description"] = help;
  return schema;
}

Json value(const Parameter& parameter) { return any_of({literal(parameter), expression()}); }

Json values(const Parameter& parameter) {
  Json item = value(parameter);
  if (is_numeric(parameter.type)) {
    const Json any = value({});
    Json range = fields(range_keys, {{"from", item}, {"to", any}, {"step", any}, {"times", any}});
    range["type"] = "object";
    item = any_of({item, range});
  }
  Json list = list_of(item);
  list["minItems"] = 1;
  return any_of({item, list});
}

Json parameter_mapping(const std::vector<Parameter>& parameters, Json (&form)(const Parameter&)) {
  Members members;
  for (const Parameter& parameter : parameters) {
    members[parameter.name] = described(form(parameter), parameter);
  }
  return mapping(std::move(members));
}

Json reference(const std::string& name) { return {{"$ref", "#/definitions/" + name}}; }

/// What a step may hold, given its plugin.
Json plugin_rules(const Description& plugin, Json& definitions) {
  const Json one = reference(plugin.name + "-values");
  const Json many = reference(plugin.name + "-lists");
  definitions[plugin.name + "-values"] = parameter_mapping(plugin.parameters, value);
  definitions[plugin.name + "-lists"] = parameter_mapping(plugin.parameters, values);
  const Json column = any_of({one_of(names_in(Columns(plugin).all())), expression()});
  const Json parameters =
      plugin.parameters.empty() ? Json(false) : one_or_list(one_of(names_in(plugin.parameters)));
  const auto having = [](const Members& members) { return Json{{"properties", members}}; };
  Json is_this = having({{"plugin", one_of({plugin.name})}});
  is_this["required"] = Json::array({"plugin"});
  return {
      {"if", is_this},
      {"then", having({{"params", one},
                       {"baseline", one},
                       {"cases", any_of({one_or_list(one), expression()})},
                       {"sweep", many},
                       {"zip", many},
                       {"key", parameters},
                       {"select", having({{"min", column}, {"max", column}, {"per", parameters}})},
                       {"chart", having({{"x", column}, {"y", column}, {"series", column}})}})}};
}

Json step(const std::vector<Description>& plugins, const Json& measure, Json& definitions) {
  const Json name = matching("^[a-z][a-z0-9_]*$");
  const Json condition = {{"type", Json::array({"string", "boolean"})}};
  std::vector<Json> plugin_forms{matching(R"(/|\.so$)"), expression()};
  std::vector<Json> rules{Json::object()};
  for (const Description& plugin : plugins) {
    plugin_forms.push_back({{"const", plugin.name}, {"description", plugin.summary}});
    rules.push_back(plugin_rules(plugin, definitions));
  }
  Json schema =
      fields(step_keys,
             {{"id", name},
              {"inherit", name},
              {"plugin", any_of(plugin_forms)},
              {"where", condition},
              {"expect", one_or_list(condition)},
              {"tolerate", one_or_list(value(tolerate_setting()))},
              {"measure", measure},
              {"select", fields(select_keys, {{"top", value(top_setting())}})},
              {"chart", fields(chart_keys, {{"kind", value(chart_kind_setting())},
                                            {"log", one_or_list(value(chart_log_setting()))}})}});
  schema["type"] = "object";
  rules[0] = any_of({{{"required", Json::array({"plugin"})}}, {{"required", Json::array({"<<"})}}});
  schema["allOf"] = rules;
  return schema;
}

} // namespace

std::string scenario_schema(const std::vector<Description>& plugins) {
  const Json measure = parameter_mapping(measure_settings(), value);
  Json definitions = Json::object();
  Json step_schema = step(plugins, measure, definitions);
  definitions["step"] = std::move(step_schema);
  Json schema = fields(scenario_keys, {{"steps", one_or_list(reference("step"))},
                                       {"vars", {{"type", Json::array({"object", "null"})}}},
                                       {"measure", measure},
                                       {"seed", value(seed_setting())},
                                       {"gpu", value(gpu_setting())}});
  schema["$schema"] = "http://json-schema.org/draft-07/schema#";
  schema["title"] = "cuassay scenario";
  schema["type"] = "object";
  schema["required"] = Json::array({"steps"});
  schema["patternProperties"]["^x-"] = Json::object();
  schema["definitions"] = std::move(definitions);
  return schema.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

} // namespace cuassay
