#include "execute/plugin_catalog.hpp"

#include "model/error.hpp"
#include "model/format.hpp"
#include "model/names.hpp"
#include "model/point.hpp"
#include "model/readable.hpp"
#include "system/installation.hpp"

#include <algorithm>
#include <ranges>

namespace cuassay {

PluginCatalog::PluginCatalog(const std::vector<std::string>& folders) {
  std::vector<fs::path> searched = path_list("CUASSAY_PLUGIN_PATH");
  searched.push_back(installation().plugins);
  for (const std::string& folder : folders) {
    if (!fs::is_directory(folder)) {
      throw InputError(formatted("--plugin-path {} is not a folder", folder));
    }
    searched.emplace_back(folder);
  }
  for (const fs::path& folder : searched) {
    std::error_code absent;
    for (const fs::path& file : fs::directory_iterator(folder, absent)) {
      if (file.extension() != ".so") continue;
      std::vector<fs::path>& same_name = files_[file.stem()];
      const auto is_this = [&](const fs::path& other) {
        return fs::equivalent(file, other, absent);
      };
      if (std::ranges::none_of(same_name, is_this)) same_name.push_back(fs::absolute(file));
    }
  }
}

std::vector<std::string> PluginCatalog::names() const {
  return {std::from_range, std::views::keys(files_)};
}

fs::path PluginCatalog::locate(const std::string& name) const {
  const auto found = files_.find(name);
  if (found == files_.end()) {
    throw InputError(formatted("unknown plugin '{}'{}", name, suggestion(name, names())));
  }
  const std::vector<fs::path>& files = found->second;
  if (files.size() > 1) {
    throw InputError(formatted("two plugins are named '{}': {} and {}; remove one, or give a path",
                               name, files[0].string(), files[1].string()));
  }
  return files.front();
}

Description PluginCatalog::describe(const fs::path& file, double timeout) {
  std::string cause;
  try {
    if (!worker_) worker_.emplace();
    worker_->send(Load{file});
    Reply reply = worker_->receive(timeout);
    if (!std::holds_alternative<Refusal>(reply)) return worker_->expect<Description>(reply);
    cause = std::get<Refusal>(reply).cause;
  } catch (const WorkerLost& lost) {
    cause = lost.what();
  }
  worker_.reset(); // It may be in any state, and must not taint the next plugin.
  throw InputError(printable(formatted("cannot use {}: {}", file.string(), cause)));
}

PluginFile PluginCatalog::find(const std::string& reference, const fs::path& base, double timeout) {
  const bool is_path = reference.contains('/') || reference.ends_with(".so");
  const fs::path file = is_path ? fs::absolute(base / reference) : locate(reference);
  if (std::error_code absent; !fs::is_regular_file(file, absent)) {
    throw InputError(formatted("there is no plugin at {}; has it been built?", file.string()));
  }
  const fs::path real = fs::canonical(file);
  require_utf8(real);
  return {reference, real, {}, describe(real, timeout)};
}

std::string hash_file(const fs::path& file) {
  std::uint64_t hash = stable_hash("");
  read_pieces(file, [&](std::string_view piece) { hash = stable_hash(piece, hash); });
  return formatted("{:016x}", hash);
}

} // namespace cuassay
