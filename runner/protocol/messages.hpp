// The supervisor and its worker exchange one line of JSON a message, on a socket of their own.
#pragma once

#include "model/description.hpp"
#include "model/device.hpp"
#include "model/measure.hpp"
#include "model/record.hpp"

#include <stdexcept>

namespace cuassay {

inline constexpr int worker_socket = 3;
inline constexpr int worker_heartbeat = 4;

/// Answered by a Description or a Refusal. Later tasks use this plugin.
struct Load {
  std::string path;
};

/// Answered by a Machine.
struct Probe {};

/// Starts the driver ahead of the first task, but makes no context. Not answered.
struct StartDriver {};

/// How later tasks are measured. Not answered.
struct Configure {
  Measure measure;
  std::uint64_t seed = 0;
  std::optional<int> ordinal; ///< Of the lane's GPU.
  std::string no_gpu_reason;
  Features without = 0;
  bool profiled = false;
  bool lockstep = false; ///< Each task meets the other lanes before and after its samples.
  std::string directory; ///< Where the run began, so that a relative path means the same later.
};

/// Answered by an Outcome.
struct Task {
  Values point;
  std::optional<Values> baseline;
  std::string artifact_folder;
  std::string baseline_folder; ///< For files that are thrown away: its own task keeps them.
};

/// From the worker: it is at a meeting. From the supervisor: so is every other lane.
struct Meet {};
inline constexpr int meetings_per_task = 2;

struct Refusal {
  std::string cause;
};

struct Outcome {
  Record record;
  bool baseline_failed = false; ///< The record's status is the baseline's.
  bool worker_spent = false;    ///< CUDA is left in a state that only a new process clears.
  bool holds_gpu = false;       ///< The worker has a CUDA context, which is slow to end.
};

using Request = std::variant<Load, Probe, Configure, Task, Meet, StartDriver>;
using Reply = std::variant<Description, Refusal, Machine, Outcome, Meet>;

/// Bytes that do not hold what they should.
struct DecodeError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// With the line's end. Invalid UTF-8 becomes U+FFFD.
std::string encode(const Request& request);
std::string encode(const Reply& reply);
Request decode_request(std::string_view line);
Reply decode_reply(std::string_view line);

/// Throws InputError unless the path is UTF-8. As JSON, any other would name a different file.
void require_utf8(const std::string& path);

/// Cuts a stream of bytes into lines.
class LineBuffer {
public:
  void append(std::string_view bytes);
  /// The next whole line, without its end; valid until the next call of append.
  std::optional<std::string_view> next();
  /// Bytes that `next` has not given yet.
  [[nodiscard]] std::size_t size() const { return bytes_.size() - start_; }

private:
  std::string bytes_;
  std::size_t start_ = 0, searched_ = 0;
};

} // namespace cuassay
