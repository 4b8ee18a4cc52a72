#include "scenario/schema.hpp"

#include "cli/load_scenario.hpp"
#include "report/text_table.hpp"

namespace cuassay {

ExitCode schema_command(const Texts& plugin_paths) {
  std::vector<Description> plugins;
  for (const PluginFile& plugin : usable_plugins(plugin_paths))
    plugins.push_back(plugin.description);
  print(scenario_schema(plugins));
  return ExitCode::success;
}

} // namespace cuassay
