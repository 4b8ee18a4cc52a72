#include "model/format.hpp"
#include "model/names.hpp"
#include "scenario/keys.hpp"
#include "scenario/readers.hpp"

namespace cuassay {

namespace {

void apply(const std::string& name, const Value& value, Measure& measure) {
  const double real = as_number(value).value_or(0);
  const auto count = static_cast<std::uint32_t>(real);
  if (name == "precision") measure.precision = real;
  if (name == "min_samples") measure.min_samples = count;
  if (name == "max_samples") measure.max_samples = count;
  if (name == "max_time") measure.max_time = real;
  if (name == "warmup") measure.warmup = count;
  if (name == "cache") measure.cold_cache = to_text(value) == "cold";
  if (name == "repeats") measure.repeats = count;
  if (name == "verify") measure.verify_every = to_text(value) == "every";
  if (name == "timeout") measure.timeout = real;
  if (name == "devices") measure.devices_together = to_text(value) == "together";
}

} // namespace

Measure read_measure(const Node& node, Measure measure, Scope& scope) {
  const Fields fields(node, "'measure'", names_in(measure_settings()), scope.diagnostics());
  for (const Parameter& setting : measure_settings()) {
    fields.read(setting.name, [&](const Node& value) {
      apply(setting.name, scope.constant(value, setting), measure);
    });
  }
  if (measure.min_samples <= measure.max_samples) return measure;
  // An inherited limit gives way to one that is set here.
  const Node* max = fields.find("max_samples");
  if (max == nullptr) {
    measure.max_samples = measure.min_samples;
  } else if (fields.find("min_samples") == nullptr) {
    measure.min_samples = measure.max_samples;
  } else {
    throw Mistake(max->place, formatted("max_samples ({}) is below min_samples ({})",
                                        measure.max_samples, measure.min_samples));
  }
  return measure;
}

} // namespace cuassay
