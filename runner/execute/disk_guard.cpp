#include "execute/disk_guard.hpp"

#include <unistd.h>

namespace cuassay {

namespace {

constexpr std::size_t blocks_a_lane = 2; // For its record.
constexpr std::size_t shared_blocks = 4; // For the CSV file, the log and a profiler's failure.

/// Other processes of the run free their reserves as they stop, which must not pass for room.
constexpr std::uintmax_t least_room = std::uintmax_t{1} << 20U;

std::error_code find_shortage(const fs::path& folder) {
  std::error_code unknown;
  const fs::space_info space = fs::space(folder, unknown);
  const std::uintmax_t room = ::geteuid() == 0 ? space.free : space.available;
  if (!unknown && space.capacity > 0 && room < least_room) {
    return std::make_error_code(std::errc::no_space_on_device);
  }
  try {
    hold_room(folder, 1); // Only a write shows a user's quota.
  } catch (const std::system_error& error) {
    return error.code();
  }
  return {};
}

} // namespace

DiskGuard::DiskGuard(fs::path folder, std::size_t lanes)
    : folder_(std::move(folder)),
      reserve_(hold_room(folder_, shared_blocks + blocks_a_lane * lanes)) {}

std::error_code DiskGuard::check() {
  const std::scoped_lock lock(mutex_);
  if (!cause_) cause_ = find_shortage(folder_);
  if (cause_) reserve_ = {};
  return cause_;
}

void DiskGuard::stop_if_full() {
  const std::scoped_lock lock(mutex_);
  if (cause_) throw std::system_error(cause_, "cannot write " + folder_.string());
}

} // namespace cuassay
