#include "execute/disk_guard.hpp"

namespace cuassay {

namespace {

constexpr std::size_t block = 4096;
constexpr std::size_t least_room = DiskGuard::least_mebibytes << 20U;
// The reserve is in pieces, so that a small limit on a file's size allows it.
constexpr std::size_t piece = 2 * block; // One for each lane's record.
constexpr std::size_t shared_pieces = 2; // For the CSV, the log and a profiler's failure.

/// Root's reserved blocks do not count: only a large write could show how many are left, and it
/// would take the room from a plugin that is writing.
std::error_code find_shortage(const fs::path& folder) {
  std::error_code unknown;
  const fs::space_info space = fs::space(folder, unknown);
  if (space.capacity > 0 && space.available < least_room) {
    return std::make_error_code(std::errc::no_space_on_device);
  }
  try {
    hold_room(folder, block); // Only a write shows a user's quota.
  } catch (const std::system_error& error) {
    return error.code();
  }
  return {};
}

fs::path nearest_existing(fs::path path) {
  std::error_code unknown;
  while (path.has_relative_path() && !fs::exists(path, unknown)) path = path.parent_path();
  return path;
}

/// A folder may be read-only by its owner's choice, and so may a disk on which the point has no
/// folder.
bool may_cut_files_short(std::error_code cause, bool in_own_folder) {
  if (in_own_folder) return cause && cause != std::errc::permission_denied;
  return cause == std::errc::no_space_on_device || cause.value() == EDQUOT;
}

} // namespace

DiskGuard::DiskGuard(fs::path folder, std::size_t lanes)
    : folder_(std::move(folder)), reserve_(shared_pieces + lanes) {
  for (Descriptor& held : reserve_) held = hold_room(folder_, piece);
}

std::error_code DiskGuard::check(const fs::path& artifacts) {
  const std::scoped_lock lock(mutex_);
  const auto fail = [&](std::error_code cause, const fs::path& place) {
    failure_.emplace(cause, "cannot write " + place.string());
    reserve_.clear();
  };
  if (!failure_) {
    if (const std::error_code cause = find_shortage(folder_)) fail(cause, folder_);
  }
  if (!failure_ && !artifacts.empty()) {
    const fs::path place = nearest_existing(artifacts);
    const std::error_code cause = find_shortage(place);
    std::error_code unknown;
    if (may_cut_files_short(cause, fs::is_directory(artifacts, unknown))) fail(cause, place);
  }
  return failure_ ? failure_->code() : std::error_code();
}

void DiskGuard::stop_if_full() {
  const std::scoped_lock lock(mutex_);
  if (failure_) throw std::system_error(*failure_);
}

} // namespace cuassay
