// How much memory the host can still give, within the limits of a container or a cluster's job.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cuassay/cache.hpp>
#include <cuassay/errors.hpp>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>

namespace cuassay {

namespace detail {

/// The number after the word `key`; with no key, the one that the file starts with.
inline std::optional<std::size_t> number_in(const std::string& path, std::string_view key = {}) {
  std::ifstream file(path);
  for (std::string word; word != key && file >> word;) {}
  if (std::size_t number = 0; file >> number) return number;
  return std::nullopt;
}

/// Where one version of Linux's control groups keeps its accounts of memory.
struct GroupFiles {
  std::string_view controller; // As /proc/self/cgroup names it.
  std::string_view mount, limit, used, counter_prefix;
};

inline constexpr GroupFiles groups_v1{":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes",
                                      "memory.usage_in_bytes", "total_"};
inline constexpr GroupFiles groups_v2{"::", "/sys/fs/cgroup", "memory.max", "memory.current", ""};

/// How much of `most` the group in `folder` has room for. Cached files give way, so count as free.
inline std::size_t room_in_group(const std::string& folder, const GroupFiles& files,
                                 std::size_t most) {
  const auto limit = number_in(text(folder, '/', files.limit));
  if (!limit) return most;
  std::size_t used = number_in(text(folder, '/', files.used)).value_or(0);
  const auto room = [&] { return std::min(most, *limit - std::min(*limit, used)); };
  if (room() == most) return most; // The statistics are slow to read.
  for (const char* list : {"active_file", "inactive_file"}) {
    const auto cached = number_in(folder + "/memory.stat", text(files.counter_prefix, list));
    used -= std::min(used, cached.value_or(0));
  }
  return room();
}

} // namespace detail

/// What the host can give without swapping, or passing the limit of any group that this process is
/// in. `root` is the folder that holds /proc and /sys.
inline std::size_t available_host_memory(const std::string& root = "") {
  const auto kib = detail::number_in(root + "/proc/meminfo", "MemAvailable:");
  if (!kib) throw std::runtime_error("/proc/meminfo has no MemAvailable");
  std::size_t least = *kib * 1024;
  std::ifstream groups(root + "/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    line.erase(0, line.find(':'));
    for (const detail::GroupFiles& files : {detail::groups_v1, detail::groups_v2}) {
      if (!line.starts_with(files.controller)) continue;
      const std::string path = line.substr(files.controller.size()) + '/';
      for (std::size_t end = 0; end != std::string::npos; end = path.find('/', end + 1)) {
        const std::string folder = text(root, files.mount, path.substr(0, end));
        least = detail::room_in_group(folder, files, least);
      }
    }
  }
  return least;
}

/// Skips the point if the host has too little memory. Linux would grant it, then kill the worker.
inline void require_host_memory(std::size_t bytes) {
  if (bytes <= available_host_memory() / 10 * 8) return;
  detail::trim_cache();
  if (const std::size_t available = available_host_memory(); bytes > available / 10 * 8) {
    throw Skip(
        text("needs ", bytes, " bytes of host memory, over 80% of the ", available, " available"));
  }
}

} // namespace cuassay
