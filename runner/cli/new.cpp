#include "cli/commands.hpp"
#include "model/format.hpp"
#include "model/names.hpp"
#include "system/installation.hpp"
#include "system/process.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <map>

namespace cuassay {

namespace {

/// The templates' own name, so that they compile as they are.
constexpr std::string_view placeholder = "my_plugin";

/// The plugin's name is also a CMake target's, and these are taken.
constexpr std::array<std::string_view, 8> cmake_targets{
    "all", "clean", "depend", "edit_cache", "help", "install", "preinstall", "rebuild_cache"};

using Files = std::map<std::string, std::string>;

void check_name(const std::string& name) {
  if (!is_valid_name(name)) {
    throw InputError(formatted("'{}' cannot name a plugin: use a short name of lower-case letters, "
                               "digits and _ that starts with a letter, such as my_kernel",
                               name));
  }
  if (is_reserved_name(name) || std::ranges::contains(cmake_targets, name)) {
    throw InputError(formatted("'{0}' is a reserved name; try my_{0}", name));
  }
}

std::string renamed(std::string text, std::string_view name) {
  for (auto at = text.find(placeholder); at != std::string::npos;
       at = text.find(placeholder, at + name.size())) {
    text.replace(at, placeholder.size(), name);
  }
  return text;
}

Files project_files(const NewOptions& options) {
  Files files;
  for (const char* folder : {"common", options.cpu ? "cpu" : "cuda"}) {
    for (const auto& file : fs::directory_iterator(installation().data / "templates" / folder)) {
      files[renamed(file.path().filename(), options.name)] =
          renamed(read_file(file.path()), options.name);
    }
  }
  return files;
}

void write_project(const std::string& folder, const Files& files) {
  std::error_code error;
  if (!fs::create_directory(folder, error)) {
    throw InputError(!error || error == std::errc::file_exists
                         ? formatted("./{} already exists; choose another name", folder)
                         : formatted("cannot create ./{}: {}", folder, error.message()));
  }
  try {
    for (const auto& [name, text] : files) write_file(fs::path(folder) / name, text);
  } catch (...) {
    fs::remove_all(folder, error); // Half a project would stand in the way of another try.
    throw;
  }
}

std::string next_steps(const std::string& name) {
  const std::string build = name + "/build";
  const std::string prefix = "-DCMAKE_PREFIX_PATH=" + installation().prefix.string();
  return formatted("Created ./{}. Build and run it with:\n\n  {}\n  {}\n  {}\n", name,
                   shell_text({"cmake", "-S", name, "-B", build, prefix}),
                   shell_text({"cmake", "--build", build}),
                   shell_text({installation().runner, "run", name + "/scenario.yaml"}));
}

} // namespace

ExitCode new_command(const NewOptions& options) {
  check_name(options.name);
  write_project(options.name, project_files(options));
  std::fputs(next_steps(options.name).c_str(), stdout);
  return ExitCode::success;
}

} // namespace cuassay
