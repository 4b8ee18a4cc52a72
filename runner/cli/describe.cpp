#include "cli/commands.hpp"
#include "execute/plugin_catalog.hpp"
#include "model/format.hpp"
#include "model/readable.hpp"
#include "report/text_table.hpp"

namespace cuassay {

namespace {

std::string kind_of(Type type, const std::string& unit) {
  return unit.empty() ? std::string(name_of(type)) : formatted("{} in {}", name_of(type), unit);
}

std::string allowed_values(const Parameter& parameter) {
  if (!parameter.choices.empty()) return joined(parameter.choices);
  std::string text = kind_of(parameter.type, parameter.unit);
  if (!is_absent(parameter.min)) text += ", at least " + as_typed(parameter.min, parameter.unit);
  if (!is_absent(parameter.max)) text += ", at most " + as_typed(parameter.max, parameter.unit);
  return text;
}

std::string parameter_table(const Description& plugin) {
  TextTable table({{"parameter"}, {"default"}, {"meaning and values"}});
  for (const Parameter& parameter : plugin.parameters) {
    const Value& fallback = parameter.default_value;
    table.add({parameter.name,
               is_absent(fallback) ? "required" : as_typed(fallback, parameter.unit),
               parameter.help});
    table.add({"", "", formatted("[{}]", allowed_values(parameter))});
  }
  return table.text();
}

std::string metric_table(const Description& plugin) {
  TextTable table({{"metric"}, {"type"}, {"better"}, {"meaning"}});
  for (const Metric& metric : plugin.metrics) {
    table.add({metric.name, kind_of(metric.type, metric.unit),
               std::string(metric.better == Better::neither ? "" : name_of(metric.better)),
               metric.help});
  }
  return table.text();
}

std::string_view needs_text(Features needs) {
  if ((needs & managed_memory_feature) != 0) return "a GPU and managed memory";
  return (needs & gpu_feature) != 0 ? "a GPU" : "no GPU";
}

} // namespace

ExitCode describe_command(const std::string& plugin, const Texts& plugin_paths) {
  const PluginFile file = PluginCatalog(plugin_paths).find(plugin, {}, describe_timeout);
  const Description& description = file.description;
  print(formatted("{}: {}\nMost points need {}, and are timed by {}.\nFile: {}\n", description.name,
                  printable(description.summary), needs_text(description.needs),
                  description.gpu_timed ? "events" : "the wall clock", printable(file.path)));
  if (!description.parameters.empty()) print('\n' + parameter_table(description));
  if (!description.metrics.empty()) print('\n' + metric_table(description));
  return ExitCode::success;
}

} // namespace cuassay
