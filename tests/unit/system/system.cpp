#include "system/file.hpp"
#include "system/process.hpp"
#include "unit/scratch_folder.hpp"

#include <doctest/doctest.h>
#include <poll.h>

using namespace cuassay;

namespace {

std::ptrdiff_t files_in(const fs::path& folder) {
  return std::distance(fs::directory_iterator(folder), {});
}

} // namespace

TEST_CASE("a file changes only when it is committed, and leaves no draft") {
  const ScratchFolder folder;
  const fs::path path = folder.path() / "file";
  const std::string large(200'000, 'n');
  write_file(path, "old");
  AtomicFile(path).write(large);
  CHECK(read_file(path) == "old");
  write_file(path, large);
  CHECK(read_file(path) == large);
  CHECK(read_file(path, 2) == "nn");
  CHECK(files_in(folder.path()) == 1);
}

TEST_CASE("of two new files the first stays") {
  const ScratchFolder folder;
  {
    AtomicFile first(folder.path() / "file");
    AtomicFile second(folder.path() / "file");
    first.write("first");
    second.write("second");
    CHECK(first.commit_if_new());
    CHECK_FALSE(second.commit_if_new());
  }
  CHECK(read_file(folder.path() / "file") == "first");
  CHECK(files_in(folder.path()) == 1);
}

TEST_CASE("a link is written through") {
  const ScratchFolder folder;
  write_file(folder.path() / "file", "old");
  fs::create_symlink("file", folder.path() / "link");
  write_file(folder.path() / "link", "new");
  CHECK(read_file(folder.path() / "file") == "new");
}

TEST_CASE("an error names the file and the cause") {
  CHECK_THROWS_WITH(write_file("/dev/full", "x"),
                    "cannot write /dev/full: No space left on device");
  CHECK_THROWS_WITH(write_file("/dev/null/x", "x"), "cannot write /dev/null/x: Not a directory");
  CHECK_THROWS_WITH(read_file("/"), "cannot read /: Is a directory");
  CHECK_THROWS_WITH(capture({"cuassay-absent"}), doctest::Contains("cannot start cuassay-absent"));
}

TEST_CASE("a command gets more input than a pipe holds, and gives both outputs") {
  const std::string input(1 << 20, 'i');
  const Output output = capture({"sh", "-c", "cat; echo trouble >&2; exit 3"}, input);
  CHECK(output.out == input);
  CHECK(output.err == "trouble\n");
  CHECK_FALSE(output.succeeded);
}

TEST_CASE("an end is described") {
  const auto end_of = [](const char* script) {
    return describe_exit(Process({"sh", "-c", script}, {}).wait());
  };
  CHECK(end_of("exit 3") == "exited with code 3");
  CHECK(end_of("kill -KILL $$") == "was killed by signal 9 (Killed)");
}

TEST_CASE("what a child left running ends with it") {
  Pipe output = make_pipe();
  Process({"sh", "-c", "sleep 60 &"}, {-1, output.write_end.get()}).wait();
  output.write_end = {};
  pollfd closed{output.read_end.get(), POLLIN, 0};
  CHECK(::poll(&closed, 1, 30'000) == 1);
}

TEST_CASE("a shell reads back the words that were quoted for it") {
  const std::string script = shell_text({"printf", "%s|", "", "a b", "it's", "$HOME;*", "\n\\"});
  CHECK(capture({"sh", "-c", script}).out == "|a b|it's|$HOME;*|\n\\|");
  CHECK(shell_text({"cuassay", "resume", "results/a-1"}) == "cuassay resume results/a-1");
}
