#include "protocol/heartbeat.hpp"

#include <sys/mman.h>
#include <unistd.h>

namespace cuassay {

namespace {

constexpr std::uint64_t phase_bits = 0x7f;
constexpr std::uint64_t lost_descriptor_bit = 0x80;

} // namespace

Heartbeat::Heartbeat(const Descriptor& file)
    : word_(nullptr, [](Word* word) { ::munmap(word, sizeof *word); }) {
  if (::ftruncate(file.get(), sizeof(Word)) != 0) throw_errno("cannot share memory with a worker");
  void* page = ::mmap(nullptr, sizeof(Word), PROT_READ | PROT_WRITE, MAP_SHARED, file.get(), 0);
  if (page == MAP_FAILED) throw_errno("cannot share memory with a worker");
  word_.reset(static_cast<Word*>(page));
}

void Heartbeat::enter(Phase phase) {
  word_->store((beat() | phase_bits | lost_descriptor_bit) + 1 + static_cast<std::uint64_t>(phase),
               std::memory_order_relaxed);
}

Phase Heartbeat::phase() const {
  const std::uint64_t phase = beat() & phase_bits;
  // A plugin can write anywhere in its process.
  return phase < enum_names<Phase>.size() ? static_cast<Phase>(phase) : Phase::idle;
}

void Heartbeat::mark_lost_descriptor() { *word_ |= lost_descriptor_bit; }

bool Heartbeat::has_lost_descriptor() const { return (beat() & lost_descriptor_bit) != 0; }

} // namespace cuassay
