#include "system/process.hpp"

#include "model/format.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <ranges>

namespace cuassay {

namespace {

constexpr int spare_descriptors = 64; // Above any number that a child is given.

/// Only async-signal-safe calls are allowed here, as the parent may have threads.
[[noreturn]] void become(char* const* arguments, std::vector<int>& descriptors, pid_t parent,
                         int failure_pipe) {
  ::setpgid(0, 0);
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (::getppid() != parent) ::_exit(1);
  for (const int ignored : {SIGPIPE, SIGXFSZ}) ::signal(ignored, SIG_DFL);
  ::signal(SIGTTOU, SIG_IGN); // Its group is in the background, and may still write to a terminal.
  failure_pipe = ::fcntl(failure_pipe, F_DUPFD_CLOEXEC, spare_descriptors);
  for (int& source : descriptors) {
    if (source < 0) source = ::open("/dev/null", O_RDWR | O_CLOEXEC);
    source = ::fcntl(source, F_DUPFD_CLOEXEC, spare_descriptors);
  }
  for (std::size_t i = 0; i < descriptors.size(); ++i) ::dup2(descriptors[i], static_cast<int>(i));
  ::execvp(arguments[0], arguments);
  const int cause = errno;
  ::_exit(::write(failure_pipe, &cause, sizeof cause) > 0 ? 127 : 126);
}

std::string contents(const Descriptor& file) {
  return read_file(formatted("/proc/self/fd/{}", file.get()));
}

} // namespace

Process::Process(const Command& command, const std::vector<int>& descriptors) {
  Command words = command;
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
  std::vector<int> sources = descriptors;

  Pipe failures = make_pipe();
  {
    const Descriptor child_end = std::move(failures.write_end);
    const pid_t parent = ::getpid();
    pid_ = ::fork();
    if (pid_ < 0) throw_errno("cannot start " + command.front());
    if (pid_ == 0) become(arguments.data(), sources, parent, child_end.get());
  }
  int cause = 0;
  if (TEMP_FAILURE_RETRY(::read(failures.read_end.get(), &cause, sizeof cause)) > 0) {
    wait();
    errno = cause;
    throw_errno("cannot start " + command.front());
  }
}

Process::~Process() {
  kill();
  wait();
}

void Process::kill() const {
  if (status_) return;
  ::kill(-pid_, SIGKILL);
  ::kill(pid_, SIGKILL); // It may have left its group.
}

bool Process::has_ended() const {
  siginfo_t info{};
  return status_ || ::waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         info.si_pid != 0;
}

int Process::wait() {
  if (!status_) {
    // The child stays unreaped until its group is gone, so that the number cannot be reused.
    siginfo_t info{};
    TEMP_FAILURE_RETRY(::waitid(P_PID, pid_, &info, WEXITED | WNOWAIT));
    kill();
    int status = 0;
    TEMP_FAILURE_RETRY(::waitpid(pid_, &status, 0));
    status_ = status;
  }
  return *status_;
}

std::string describe_exit(int status) {
  if (!WIFSIGNALED(status)) return formatted("exited with code {}", WEXITSTATUS(status));
  return formatted("was killed by signal {} ({})", WTERMSIG(status), ::strsignal(WTERMSIG(status)));
}

Descriptor memory_file() {
  Descriptor file(::memfd_create("cuassay", MFD_CLOEXEC));
  if (!file) throw_errno("cannot make a file in memory");
  return file;
}

Output capture(const Command& command, std::string_view input) {
  // Files, not pipes: neither side can block on the other.
  const Descriptor in = memory_file();
  const Descriptor out = memory_file();
  const Descriptor err = memory_file();
  write_all(in, input, "the input of " + command.front());
  ::lseek(in.get(), 0, SEEK_SET);
  const int status = Process(command, {in.get(), out.get(), err.get()}).wait();
  return {status == 0, contents(out), contents(err)};
}

std::vector<fs::path> path_list(const char* variable) {
  const char* const value = std::getenv(variable);
  std::vector<fs::path> folders;
  for (const auto folder : std::views::split(std::string_view(value ? value : ""), ':')) {
    if (!folder.empty()) folders.emplace_back(folder.begin(), folder.end());
  }
  return folders;
}

bool is_installed(const std::string& program) {
  if (program.contains('/')) return ::access(program.c_str(), X_OK) == 0;
  return std::ranges::any_of(path_list("PATH"), [&](const fs::path& folder) {
    return ::access((folder / program).c_str(), X_OK) == 0;
  });
}

std::string shell_text(const Command& command) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=/.,:@%";
  Command words = command;
  for (std::string& word : words) {
    if (word.empty() || word.find_first_not_of(plain) != std::string::npos) {
      word = formatted("'{}'", boost::replace_all_copy(word, "'", R"('\'')"));
    }
  }
  return joined(words, " ");
}

} // namespace cuassay
