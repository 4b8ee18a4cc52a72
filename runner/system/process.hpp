#pragma once

#include "system/file.hpp"

#include <sys/types.h>

#include <optional>
#include <vector>

namespace cuassay {

/// No shell is involved. The first word is looked up in PATH.
using Command = std::vector<std::string>;

/// A child in a process group of its own, which dies with the thread that started it and with
/// this object.
class Process {
public:
  /// The child's descriptor i is `descriptors[i]`, or /dev/null for -1.
  /// Throws std::system_error if the program cannot be started.
  Process(const Command& command, const std::vector<int>& descriptors);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// Kills the whole group, without waiting.
  void kill() const;
  [[nodiscard]] bool has_ended() const;
  /// Waits for the child, ends what it left running, and gives the status of waitpid(2).
  int wait();

private:
  pid_t pid_ = -1;
  std::optional<int> status_;
};

/// "exited with code 3", or "was killed by signal 11 (Segmentation fault)".
std::string describe_exit(int status);

struct Output {
  bool succeeded = false;
  std::string out, err;
};

/// Runs a command to its end with `input` as its standard input.
Output capture(const Command& command, std::string_view input = {});

/// The folders in a variable such as PATH. An empty entry does not mean the current folder.
std::vector<fs::path> path_list(const char* variable);

/// Whether there is a program at this path, or of this name in PATH.
bool is_installed(const std::string& program);

/// The command as one would type it into a POSIX shell.
std::string shell_text(const Command& command);

/// An anonymous file in memory.
Descriptor memory_file();

} // namespace cuassay
