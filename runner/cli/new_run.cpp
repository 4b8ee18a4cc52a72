#include "cli/new_run.hpp"

#include "execute/features.hpp"
#include "execute/plugin_catalog.hpp"
#include "model/format.hpp"
#include "plan/step_plan.hpp"
#include "system/installation.hpp"

#include <boost/tokenizer.hpp>

#include <algorithm>
#include <charconv>
#include <ctime>
#include <random>

namespace cuassay {

namespace {

std::string utc_text(std::time_t time, const char* pattern) {
  std::tm parts{};
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), pattern, gmtime_r(&time, &parts))};
}

std::vector<int> parse_devices(const std::string& text) {
  std::vector<int> ordinals;
  if (text == "all") return ordinals;
  const auto refuse = [&] {
    throw InputError(
        formatted("--devices takes `all` or distinct GPU numbers such as 0,1, not '{}'", text));
  };
  for (const std::string& word : boost::tokenizer(text, boost::char_separator<char>(", "))) {
    int ordinal = -1;
    const char* const end = word.data() + word.size();
    if (std::from_chars(word.data(), end, ordinal).ptr != end || ordinal < 0 ||
        std::ranges::contains(ordinals, ordinal)) {
      refuse();
    }
    ordinals.push_back(ordinal);
  }
  if (ordinals.empty()) refuse();
  return ordinals;
}

/// Words and quotes, with none of a shell's expansions.
Command parse_profiler(const std::string& text) {
  Command command;
  for (const std::string& word :
       boost::tokenizer(text, boost::escaped_list_separator<char>("", " \t", "\"'"))) {
    if (!word.empty()) command.push_back(word);
  }
  if (!command.empty() && !is_installed(command.front())) {
    throw InputError(formatted("--profile: cannot find the program '{}'", command.front()));
  }
  return command;
}

/// One folder's name, whatever the scenario's holds. Letters of other scripts are kept.
std::string folder_name(std::string name) {
  constexpr std::size_t longest = 100;
  const auto is_plain = [](unsigned char byte) {
    return byte >= 0x80 || std::isalnum(byte) != 0 || byte == '-';
  };
  std::ranges::replace_if(name, std::not_fn(is_plain), '_');
  const auto continues_character = [&] { return (name.back() & 0xc0) == 0x80; };
  while (name.size() > longest) {
    while (name.size() > 1 && continues_character()) name.pop_back();
    name.pop_back();
  }
  return name.empty() ? "scenario" : name;
}

} // namespace

NewRun prepare_run(const RunOptions& options, const Texts& command_line) {
  const std::time_t now = std::time(nullptr);
  Manifest manifest{
      // Runs that begin in one second must differ too.
      .id = formatted("{}-{:04x}", utc_text(now, "%Y%m%dT%H%M%SZ"), std::random_device{}() >> 16U),
      .started = utc_text(now, "%FT%TZ"),
      .runner_version = installation().version,
      .command = command_line,
      .working_directory = fs::current_path(),
      .without = switched_off(options.without),
      .profiler = parse_profiler(options.profile),
      .devices = parse_devices(options.devices),
  };
  LoadedScenario loaded = load_scenario(options.scenario);
  check_plan(loaded.scenario);
  manifest.scenario_file = loaded.source.file;
  manifest.assignments = loaded.source.assignments;
  manifest.only_steps = loaded.source.only_steps;
  manifest.plugins = std::move(loaded.plugins);
  for (PluginFile& plugin : manifest.plugins) plugin.hash = hash_file(plugin.path);

  fs::path folder = options.output;
  if (folder.empty()) {
    folder = fs::path("results") / folder_name(loaded.scenario.name) / manifest.id;
  }
  return {{std::move(folder), std::move(manifest), std::move(loaded.scenario)},
          std::move(loaded.source.bytes)};
}

} // namespace cuassay
