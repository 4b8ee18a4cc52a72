#include "worker/plugin.hpp"

#include "model/format.hpp"
#include "worker/describe.hpp"

#define BOOST_DLL_USE_STD_FS
#include <boost/dll/shared_library.hpp>

#include <cstddef>
#include <cstring>
#include <list>

namespace cuassay {

namespace {

constexpr const char* entry_name = "cuassay_plugin_entry";
constexpr std::size_t required_size = offsetof(cuassay_plugin, reset);

const boost::dll::shared_library& open_library(const std::string& path) {
  // Never unloaded: CUDA and a plugin's threads may still be running its code.
  static auto* const libraries = new std::list<boost::dll::shared_library>;
  boost::dll::fs::error_code failure;
  libraries->emplace_back(fs::path(path), failure, boost::dll::load_mode::rtld_now);
  if (failure) {
    const char* const cause = ::dlerror(); // Boost's own code says only "Bad file descriptor".
    std::string_view text = cause ? cause : "unknown cause";
    if (text.starts_with(path + ": ")) text.remove_prefix(path.size() + 2);
    throw std::runtime_error(formatted("it cannot be loaded: {}", text));
  }
  return libraries->back();
}

cuassay_plugin copy_table(const cuassay_plugin* given) {
  if (!given) throw std::runtime_error(formatted("{} returned no table", entry_name));
  if (given->abi_version != CUASSAY_ABI_VERSION) {
    throw std::runtime_error(formatted("it has ABI version {}, and this runner loads version {}",
                                       given->abi_version, CUASSAY_ABI_VERSION));
  }
  if (given->size < required_size) {
    throw std::runtime_error(
        formatted("its table has {} bytes, and needs at least {}", given->size, required_size));
  }
  cuassay_plugin table{};
  std::memcpy(&table, given, std::min<std::size_t>(given->size, sizeof table));
  if (!table.name || !table.describe || !table.setup || !table.run || !table.verify ||
      !table.report || !table.destroy) {
    throw std::runtime_error(
        "its table lacks one of name, describe, setup, run, verify, report and destroy");
  }
  return table;
}

} // namespace

Plugin load_plugin(const std::string& path, Heartbeat& heartbeat) {
  heartbeat.enter(Phase::load);
  const boost::dll::shared_library& library = open_library(path);
  if (!library.has(entry_name)) {
    throw std::runtime_error(formatted("it is not a plugin: it does not export {}", entry_name));
  }
  const cuassay_plugin table = copy_table(library.get<const cuassay_plugin*()>(entry_name)());
  heartbeat.enter(Phase::describe);
  return {table, describe(table)};
}

} // namespace cuassay
