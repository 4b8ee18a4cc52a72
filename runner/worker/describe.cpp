#include "worker/describe.hpp"

#include "model/format.hpp"
#include "model/names.hpp"
#include "model/quantity.hpp"
#include "model/row.hpp"
#include "worker/abi_value.hpp"

#include <algorithm>
#include <stdexcept>

namespace cuassay {

static_assert(gpu_feature == CUASSAY_FEATURE_GPU &&
              managed_memory_feature == CUASSAY_FEATURE_MANAGED_MEMORY);

namespace {

struct Draft {
  Description description;
  std::string fault;
};

void require(bool holds, const char* otherwise) {
  if (!holds) throw std::runtime_error(otherwise);
}

Draft& draft_of(const cuassay_describer* describer) {
  return *static_cast<Draft*>(describer->context);
}

void check_name(const Description& description, const std::string& name) {
  require(is_valid_name(name), "a name must match [a-z][a-z0-9_]*");
  require(!index_named(field_columns(), name), "the runner has a column of that name");
  require(!is_reserved_name(name), "that name is reserved in expressions");
  require(!index_named(description.parameters, name) && !index_named(description.metrics, name),
          "that name is declared twice");
}

/// A scenario's quantities are in base units, so they would be compared with other values wrongly.
void check_unit(const std::string& unit) {
  if (const std::string_view base = base_unit_of(unit); !base.empty()) {
    throw std::runtime_error(
        formatted("its unit '{}' is scaled; declare '{}', and give values in that", unit, base));
  }
}

Type declared_type(std::int32_t type) {
  require(type > CUASSAY_TYPE_NONE && type <= CUASSAY_TYPE_TEXT, "its type is unknown");
  return static_cast<Type>(type);
}

void add(Description& description, const cuassay_parameter& raw) {
  const Type type = declared_type(raw.type);
  Parameter parameter{raw.name,
                      text_or_empty(raw.help),
                      text_or_empty(raw.unit),
                      type,
                      from_abi(raw.default_value, type),
                      from_abi(raw.min, type),
                      from_abi(raw.max, type)};
  for (const char* const* choice = raw.choices; choice && *choice; ++choice) {
    const auto same = [&](const std::string& other) { return equal_ignoring_case(other, *choice); };
    require(type == Type::text, "only text can have choices");
    require(std::ranges::none_of(parameter.choices, same), "two choices differ at most in case");
    parameter.choices.emplace_back(*choice);
  }
  const auto ordered = [](const Value& low, const Value& high) {
    return is_absent(low) || is_absent(high) || low <= high;
  };
  const Value& fallback = parameter.default_value;
  require(ordered(parameter.min, parameter.max), "its min is above its max");
  require(ordered(parameter.min, fallback) && ordered(fallback, parameter.max),
          "its default is out of its range");
  require(is_absent(fallback) || parameter.choices.empty() ||
              std::ranges::contains(parameter.choices, to_text(fallback)),
          "its default is not among its choices");
  description.parameters.push_back(std::move(parameter));
}

void add(Description& description, const cuassay_metric& raw) {
  require(raw.better >= CUASSAY_BETTER_NEITHER && raw.better <= CUASSAY_BETTER_HIGHER,
          "its `better` is unknown");
  description.metrics.push_back({raw.name, text_or_empty(raw.help), text_or_empty(raw.unit),
                                 declared_type(raw.type), static_cast<Better>(raw.better),
                                 raw.is_phase != 0});
}

template <class Raw>
void declare(const cuassay_describer* describer, const Raw* raw) noexcept {
  Draft& draft = draft_of(describer);
  if (!draft.fault.empty()) return;
  std::string name;
  try {
    require(raw && raw->size >= sizeof(Raw), "its struct is too short");
    name = text_or_empty(raw->name);
    check_name(draft.description, name);
    check_unit(text_or_empty(raw->unit));
    add(draft.description, *raw);
  } catch (const std::exception& error) {
    const char* const kind = std::is_same_v<Raw, cuassay_metric> ? "metric" : "parameter";
    draft.fault = formatted("{} '{}': {}", kind, name, error.what());
  }
}

} // namespace

Description describe(const cuassay_plugin& table) {
  require(is_valid_name(table.name), "its name must match [a-z][a-z0-9_]*");
  Draft draft{{table.name}};
  using Self = const cuassay_describer*;
  const cuassay_describer describer{
      .size = sizeof describer,
      .context = &draft,
      .summary = [](Self self,
                    const char* text) { draft_of(self).description.summary = text_or_empty(text); },
      .parameter = declare<cuassay_parameter>,
      .metric = declare<cuassay_metric>,
      .needs =
          [](Self self, std::uint32_t features, std::int32_t timing) {
            draft_of(self).description.needs = features;
            draft_of(self).description.gpu_timed = timing == CUASSAY_TIMING_GPU;
          },
      .timeline =
          [](Self self, const char* artifact) {
            draft_of(self).description.timeline = text_or_empty(artifact);
          },
      .explain = [](Self self, const char* cause) { draft_of(self).fault = text_or_empty(cause); },
  };
  if (table.describe(&describer) != CUASSAY_OK) {
    throw std::runtime_error("describe: " + (draft.fault.empty() ? "no cause given" : draft.fault));
  }
  if (!draft.fault.empty()) throw std::runtime_error(draft.fault);
  require(!draft.description.timeline.contains('/'), "the name of its timeline holds a folder");
  return draft.description;
}

} // namespace cuassay
