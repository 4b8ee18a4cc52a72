#include "system/write_watch.hpp"

#include "unit/scratch_folder.hpp"

#include <doctest/doctest.h>

#include <fstream>

using namespace cuassay;

namespace {

/// A file's status time moves in ticks, and a change within one would leave it as it was.
void await_next_tick(const fs::path& folder) {
  const auto now = [&] {
    write_file(folder / "clock", "");
    return fs::last_write_time(folder / "clock");
  };
  for (const auto start = now(); now() == start;) {}
}

} // namespace

TEST_CASE("a copy that restores the bytes and the time is a write, and a new mode is none") {
  for (const std::size_t size : {1, 4096, 4097, 200'000}) {
    CAPTURE(size);
    const ScratchFolder folder;
    const fs::path path = folder.path() / "file";
    const std::string bytes(size, 'n');
    write_file(path, bytes);
    const auto modified = fs::last_write_time(path);
    const WriteWatch watch(path);
    await_next_tick(folder.path());

    fs::permissions(path, fs::perms::owner_all);
    fs::rename(path, folder.path() / "aside");
    fs::rename(folder.path() / "aside", path);
    CHECK_FALSE(watch.was_written());
    CHECK(read_file(path) == bytes);

    std::ofstream(path) << bytes;
    fs::last_write_time(path, modified);
    CHECK(watch.was_written());
  }
}

TEST_CASE("a file that is empty when the watch begins raises no signal") {
  const ScratchFolder folder;
  const fs::path path = folder.path() / "file";
  write_file(path, "");
  const WriteWatch watch(path);
  std::ofstream(path) << "late";
  CHECK(watch.was_written());
}
