#include "model/format.hpp"
#include "model/names.hpp"
#include "model/readable.hpp"
#include "scenario/convert.hpp"
#include "scenario/readers.hpp"
#include "scenario/yaml.hpp"

#include <algorithm>
#include <cctype>

namespace cuassay {

namespace {

/// One line of the file, and the argument that it stands for.
struct Line {
  std::string text, argument;
};

using Sections = std::map<std::string, std::vector<Line>>;

void add_argument(const std::string& argument, const Description& plugin, Sections& sections,
                  std::vector<std::string>& seen) {
  const std::size_t equals = argument.find('=');
  if (equals == std::string::npos) {
    throw InputError("expected NAME=VALUE or NAME=VALUE,VALUE, with no spaces");
  }
  const std::string name(trimmed(std::string_view(argument).substr(0, equals)));
  const std::string text = argument.substr(equals + 1);
  if (std::ranges::contains(seen, name)) {
    throw InputError(in_quotes(name) + " is given twice; list its values with commas");
  }
  seen.push_back(name);
  const auto add = [&](const std::string& section, const std::string& key,
                       const std::string& value) {
    const std::string shown = is_valid_name(key) && key != "null" ? key : yaml_quoted(key);
    sections[section].push_back({"      " + shown + ": " + value, printable(argument)});
  };
  for (const std::string section : {"measure", "baseline"}) {
    if (name.starts_with(section + ".")) {
      return add(section, name.substr(section.size() + 1), yaml_quoted(text));
    }
  }
  const auto index = index_named(plugin.parameters, name);
  if (index && !is_free_text(plugin.parameters[*index]) && text.find_first_of("[{") == 0) {
    return add("sweep", name, printable(text));
  }
  const std::vector<std::string> values = yaml_items(text);
  if (values.size() == 1) return add("params", name, values[0]);
  add("sweep", name, "[" + joined(values, ",") + "]");
}

std::string yaml_item(const std::string& text) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view(".-%/").contains(static_cast<char>(c));
  };
  const std::size_t first = text.starts_with('-') ? 1 : 0;
  const bool is_number =
      text.find_first_of("0123456789") == first && std::ranges::all_of(text, is_plain);
  return is_number ? text : yaml_quoted(text);
}

} // namespace

std::vector<std::string> yaml_items(std::string_view text) {
  std::vector<std::string> values(1);
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == ',' && depth == 0) {
      values.emplace_back();
      continue;
    }
    if (text.substr(i).starts_with("\\,")) ++i;
    if (text[i] == '(' && (depth > 0 || values.back().ends_with('$'))) ++depth;
    if (text[i] == ')' && depth > 0) --depth;
    values.back() += text[i];
  }
  if (values.size() > 1 && std::ranges::any_of(values, &std::string::empty)) {
    throw InputError("a value between commas is empty; write \\, for a comma in text");
  }
  std::ranges::transform(values, values.begin(), yaml_item);
  return values;
}

ScenarioSource scenario_from_arguments(const std::string& plugin,
                                       const std::vector<std::string>& arguments,
                                       const FindPlugin& find_plugin) {
  Description description = find_plugin(plugin, Measure{}.timeout);
  Sections sections;
  std::vector<std::string> seen, errors;
  for (const std::string& argument : arguments) {
    try {
      add_argument(argument, description, sections, seen);
    } catch (const InputError& error) {
      errors.push_back(printable(argument) + ": " + error.what());
    }
  }
  if (!errors.empty()) throw InputError(joined(errors, "\n"));

  std::string literal_plugin;
  for (std::size_t i = 0; i < plugin.size(); ++i) {
    if (plugin.compare(i, 2, "$(") == 0 || plugin.compare(i, 2, "${") == 0) literal_plugin += '$';
    literal_plugin += plugin[i];
  }
  std::vector<Line> lines{{"name: " + yaml_quoted(description.name)},
                          {"steps:"},
                          {"  - plugin: " + yaml_quoted(literal_plugin)}};
  for (const auto& [key, entries] : sections) {
    lines.push_back({"    " + key + ":"});
    lines.append_range(entries);
  }
  ScenarioSource source{.file = description.name + ".yaml"};
  std::map<std::uint32_t, std::string> labels;
  for (const Line& line : lines) {
    source.bytes += line.text + "\n";
    labels.emplace(labels.size(), line.argument.empty() ? printable(plugin) : line.argument);
  }
  read_labelled(source, [&](const std::string&, double) { return description; }, labels);
  return source;
}

} // namespace cuassay
