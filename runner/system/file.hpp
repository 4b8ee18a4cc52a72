#pragma once

#include <filesystem>
#include <functional>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace cuassay {

namespace fs = std::filesystem;

/// Throws std::system_error for errno, as "`what`: cause".
[[noreturn]] void throw_errno(const std::string& what);

/// Owns a file descriptor.
class Descriptor {
public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  [[nodiscard]] int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

private:
  int number_ = -1;
};

/// open(2), closed on exec. Throws, naming the path.
Descriptor open_file(const fs::path& path, int flags);

struct Pipe {
  Descriptor read_end, write_end;
};

/// Closed on exec.
Pipe make_pipe();

/// Points a closed 0, 1 or 2 at /dev/null, so that messages cannot land in the next file opened.
void fill_standard_descriptors();

/// Writes everything or throws, naming the path.
void write_all(const Descriptor& file, std::string_view bytes, const fs::path& path);

/// Hands at most `limit` bytes of a file to `take`, a piece at a time.
void read_pieces(const fs::path& path, const std::function<void(std::string_view)>& take,
                 std::size_t limit = std::numeric_limits<std::size_t>::max());

/// At most `limit` bytes of a file.
std::string read_file(const fs::path& path,
                      std::size_t limit = std::numeric_limits<std::size_t>::max());

/// A buffered file that appears whole, by rename, or not at all. A path that is not a regular
/// file, such as /dev/stdout, is written directly.
class AtomicFile {
public:
  explicit AtomicFile(fs::path path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  void write(std::string_view bytes);
  /// Replaces any file at the path.
  void commit();
  /// Makes it durable, and leaves any file at the path alone; false if there was one.
  bool commit_if_new();

private:
  void flush();

  fs::path path_, draft_;
  Descriptor file_;
  std::string buffer_;
};

/// Replaces a file atomically.
void write_file(const fs::path& path, std::string_view bytes);

/// Takes up so many bytes on the folder's disk until the descriptor closes, or throws.
Descriptor hold_room(const fs::path& folder, std::size_t bytes);

/// Removes what AtomicFile left in a folder when its process was killed. No other may be writing.
void remove_drafts(const fs::path& folder);

} // namespace cuassay
