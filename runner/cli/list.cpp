#include "cli/load_scenario.hpp"
#include "model/format.hpp"
#include "report/text_table.hpp"

namespace cuassay {

ExitCode list_command(const Texts& plugin_paths) {
  TextTable table({{"plugin"}, {"summary"}});
  for (const PluginFile& plugin : usable_plugins(plugin_paths)) {
    table.add({plugin.reference, plugin.description.summary});
  }
  print(table.text());
  Texts scenarios = installed_scenarios();
  for (std::string& name : scenarios) name += ".yaml";
  if (!scenarios.empty()) print(formatted("\nScenarios: {}\n", joined(scenarios)));
  return ExitCode::success;
}

} // namespace cuassay
