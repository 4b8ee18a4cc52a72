#include "unit/scratch_folder.hpp"

#include <cuassay/host_memory.hpp>
#include <doctest/doctest.h>

namespace {

/// The kernel's files on a host with 1,024,000 bytes available.
struct Host {
  Host() { write("proc/meminfo", "MemTotal: 4000 kB\nMemFree: 10 kB\nMemAvailable: 1000 kB\n"); }

  void write(const std::string& name, const std::string& content) const {
    const std::filesystem::path path = root.path() / name;
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path) << content;
  }

  [[nodiscard]] std::size_t available() const {
    return cuassay::available_host_memory(root.path());
  }

  ScratchFolder root;
};

} // namespace

TEST_CASE_FIXTURE(Host, "without a lower limit, the host's memory is available") {
  CHECK(available() == 1'024'000);
  write("proc/self/cgroup", "4:memory:/\n0::/user\n");
  write("sys/fs/cgroup/user/memory.max", "max\n");
  write("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
  CHECK(available() == 1'024'000);
}

TEST_CASE_FIXTURE(Host, "a job's limit binds its steps, and its cached files count as free") {
  write("proc/self/cgroup", "0::/slurm/job 7/step_0\n");
  write("sys/fs/cgroup/slurm/job 7/step_0/memory.max", "8000\n");
  write("sys/fs/cgroup/slurm/job 7/memory.max", "9000\n");
  write("sys/fs/cgroup/slurm/job 7/memory.current", "5000\n");
  write("sys/fs/cgroup/slurm/job 7/memory.stat", "anon 4680\ninactive_file 300\nactive_file 20\n");
  CHECK(available() == 4320);
  write("sys/fs/cgroup/slurm/job 7/step_0/memory.current", "8100\n");
  CHECK(available() == 0);
}

TEST_CASE_FIXTURE(Host, "a version 1 container finds its own group at the top of the mount") {
  write("proc/self/cgroup", "5:cpu,cpuacct:/docker/abc\n4:memory:/docker/abc\n");
  write("sys/fs/cgroup/memory/memory.limit_in_bytes", "9000\n");
  write("sys/fs/cgroup/memory/memory.usage_in_bytes", "5000\n");
  write("sys/fs/cgroup/memory/memory.stat", "inactive_file 1\ntotal_inactive_file 300\n");
  CHECK(available() == 4300);
}

TEST_CASE("a point is skipped only when this host cannot hold it") {
  CHECK_NOTHROW(cuassay::require_host_memory(1));
  CHECK_THROWS_WITH_AS(cuassay::require_host_memory(std::size_t{1} << 60U),
                       doctest::Contains("1152921504606846976 bytes"), cuassay::Skip);
}
