#include "system/file.hpp"

#include "model/format.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <random>

namespace cuassay {

namespace {

constexpr std::size_t chunk_size = std::size_t{64} << 10U;
constexpr std::string_view draft_prefix = ".draft-";

fs::path new_draft(const fs::path& folder) {
  return folder / formatted("{}{:08x}", draft_prefix, std::random_device{}());
}

Descriptor open_as(const fs::path& path, int flags, const fs::path& named) {
  Descriptor file(::open(path.c_str(), flags | O_CLOEXEC, 0666));
  if (!file) {
    throw_errno(((flags & O_ACCMODE) == O_RDONLY ? "cannot read " : "cannot write ") +
                named.string());
  }
  return file;
}

} // namespace

void throw_errno(const std::string& what) {
  throw std::system_error(errno, std::generic_category(), what);
}

Descriptor::~Descriptor() {
  if (number_ >= 0) ::close(number_);
}

Descriptor open_file(const fs::path& path, int flags) { return open_as(path, flags, path); }

Pipe make_pipe() {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw_errno("cannot make a pipe");
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

void fill_standard_descriptors() {
  for (int number = 0; number <= STDERR_FILENO; ++number) {
    if (::fcntl(number, F_GETFD) < 0) ::open("/dev/null", O_RDWR); // Takes the lowest number.
  }
}

void write_all(const Descriptor& file, std::string_view bytes, const fs::path& path) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(file.get(), bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno != EINTR) {
      throw_errno("cannot write " + path.string());
    }
  }
}

void read_pieces(const fs::path& path, const std::function<void(std::string_view)>& take,
                 std::size_t limit) {
  const Descriptor file = open_file(path, O_RDONLY);
  std::array<char, chunk_size> chunk;
  while (limit > 0) {
    const ssize_t got = ::read(file.get(), chunk.data(), std::min(chunk.size(), limit));
    if (got == 0) break;
    if (got > 0) {
      const std::string_view piece(chunk.data(), static_cast<std::size_t>(got));
      limit -= piece.size();
      take(piece);
    } else if (errno != EINTR) {
      throw_errno("cannot read " + path.string());
    }
  }
}

std::string read_file(const fs::path& path, std::size_t limit) {
  std::string bytes;
  read_pieces(path, [&](std::string_view piece) { bytes += piece; }, limit);
  return bytes;
}

AtomicFile::AtomicFile(fs::path path) : path_(std::move(path)) {
  if (fs::exists(path_) && !fs::is_regular_file(path_)) {
    file_ = open_file(path_, O_WRONLY);
    return;
  }
  if (fs::is_symlink(path_)) path_ = fs::weakly_canonical(path_);
  draft_ = new_draft(path_.parent_path());
  file_ = open_as(draft_, O_WRONLY | O_CREAT | O_EXCL, path_);
}

AtomicFile::~AtomicFile() {
  if (!draft_.empty()) ::unlink(draft_.c_str());
}

void AtomicFile::write(std::string_view bytes) {
  buffer_ += bytes;
  if (buffer_.size() >= chunk_size) flush();
}

void AtomicFile::flush() {
  write_all(file_, buffer_, path_);
  buffer_.clear();
}

void AtomicFile::commit() {
  flush();
  if (!draft_.empty() && ::rename(draft_.c_str(), path_.c_str()) != 0) {
    throw_errno("cannot write " + path_.string());
  }
  draft_.clear();
}

bool AtomicFile::commit_if_new() {
  flush();
  if (::fdatasync(file_.get()) != 0) throw_errno("cannot write " + path_.string());
  // link is the exclusive rename that NFS has; some file systems have only renameat2.
  if (::link(draft_.c_str(), path_.c_str()) == 0) return true;
  if (errno != EEXIST &&
      ::renameat2(AT_FDCWD, draft_.c_str(), AT_FDCWD, path_.c_str(), RENAME_NOREPLACE) == 0) {
    return true;
  }
  if (errno != EEXIST) throw_errno("cannot write " + path_.string());
  return false;
}

void write_file(const fs::path& path, std::string_view bytes) {
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

Descriptor hold_room(const fs::path& folder, std::size_t bytes) {
  const fs::path filler = new_draft(folder);
  Descriptor file = open_as(filler, O_WRONLY | O_CREAT | O_EXCL, folder);
  ::unlink(filler.c_str());
  write_all(file, std::string(bytes, '.'), folder);
  return file;
}

void remove_drafts(const fs::path& folder) {
  std::error_code ignored;
  for (const fs::path& file : fs::directory_iterator(folder, ignored)) {
    if (file.filename().string().starts_with(draft_prefix)) fs::remove(file, ignored);
  }
}

} // namespace cuassay
