#include "execute/disk_guard.hpp"

namespace cuassay {

namespace {

constexpr std::size_t block = 4096;
constexpr std::size_t least_room = DiskGuard::least_mebibytes << 20U;
// The reserve is in pieces, so that a small limit on a file's size allows it.
constexpr std::size_t piece = 2 * block; // One for each lane's record.
constexpr std::size_t shared_pieces = 2; // For the CSV, the log and a profiler's failure.

std::error_code find_shortage(const fs::path& folder) {
  std::error_code unknown;
  const fs::space_info space = fs::space(folder, unknown);
  const bool looks_full = space.capacity > 0 && space.available < least_room;
  try {
    // Only a write shows a user's quota, or the room that is kept for root.
    hold_room(folder, looks_full ? least_room : block);
  } catch (const std::system_error& error) {
    return error.code();
  }
  return {};
}

} // namespace

DiskGuard::DiskGuard(fs::path folder, std::size_t lanes)
    : folder_(std::move(folder)), reserve_(shared_pieces + lanes) {
  for (Descriptor& held : reserve_) held = hold_room(folder_, piece);
}

std::error_code DiskGuard::check() {
  const std::scoped_lock lock(mutex_);
  if (!cause_) cause_ = find_shortage(folder_);
  if (cause_) reserve_.clear();
  return cause_;
}

void DiskGuard::stop_if_full() {
  const std::scoped_lock lock(mutex_);
  if (cause_) throw std::system_error(cause_, "cannot write " + folder_.string());
}

} // namespace cuassay
