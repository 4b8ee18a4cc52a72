#include "journal/manifest.hpp"

#include "model/format.hpp"
#include "model/names.hpp"
#include "model/row.hpp"
#include "protocol/model_json.hpp"

namespace cuassay {

namespace json {

void members(auto& member, Is<PluginFile> auto& plugin) {
  member("reference", plugin.reference);
  member("path", plugin.path);
  member("hash", plugin.hash);
  member("description", plugin.description);
}

void members(auto& member, Is<Site> auto& site) {
  member("node", site.node);
  member("machine", site.machine);
}

void members(auto& member, Is<Manifest> auto& manifest) {
  member("id", manifest.id);
  member("started", manifest.started);
  member("runner_version", manifest.runner_version);
  member("command", manifest.command);
  member("working_directory", manifest.working_directory);
  member("scenario_file", manifest.scenario_file);
  member("set", manifest.assignments);
  member("steps", manifest.only_steps);
  member("plugins", manifest.plugins);
  member("without", manifest.without);
  member("profiler", manifest.profiler);
  member("devices", manifest.devices);
  member("shards", manifest.shards);
  member("sites", manifest.sites);
}

void members(auto& member, Is<Column> auto& column) {
  member("name", column.name);
  member("type", column.type);
  member("unit", column.unit);
}

} // namespace json

namespace {

/// These names become files' names, and run.json has no checksum.
bool has_plain_names(const PluginFile& plugin) {
  return is_valid_name(plugin.description.name) && !plugin.description.timeline.contains('/');
}

} // namespace

std::string encode_manifest(const Manifest& manifest) {
  json::Json object = json::write(manifest);
  object["format_version"] = run_format_version;
  // For other programs: the columns of each plugin's CSV. The runner derives them.
  for (std::size_t i = 0; i < manifest.plugins.size(); ++i) {
    object["plugins"][i]["columns"] = json::write(Columns(manifest.plugins[i].description).all());
  }
  return json::dump(object, 1) + '\n';
}

Manifest decode_manifest(std::string_view text) {
  return json::parse(text, [](const json::Json& object) {
    const int version = json::read_integer<int>(object.at("format_version"));
    if (version != run_format_version) {
      throw DecodeError(formatted("it has format version {}, and this cuassay reads version {}; "
                                  "open it with the release that wrote it, or a later one",
                                  version, run_format_version));
    }
    Manifest manifest;
    json::read(object, manifest);
    json::expect(!manifest.sites.empty(), "at least one site");
    json::expect(std::ranges::all_of(manifest.plugins, has_plain_names), "plain names of plugins");
    return manifest;
  });
}

std::string encode_machine(const Machine& machine) {
  return json::dump(json::write(machine), 1) + '\n';
}

Machine decode_machine(std::string_view text) { return json::decode<Machine>(text); }

} // namespace cuassay
