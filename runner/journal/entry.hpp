// A journal file is lines of "CRC-32, a space, JSON": an Origin, then an Entry for each record.
#pragma once

#include "model/device.hpp"
#include "model/point.hpp"
#include "model/record.hpp"

namespace cuassay {

struct LaneId {
  std::uint32_t site = 0; ///< Its position in the manifest.
  std::uint32_t slot = 0; ///< Its position among the GPUs that the run uses there.
};

/// Where a journal's records were really taken. On a pooled lane, that differs between shards.
struct Origin {
  LaneId lane;
  std::string host;
  std::optional<Device> device;
};

struct Entry {
  std::string step;
  PointId point{};
  std::uint32_t repeat = 0;
  Record record;
};

/// What tells an Entry from the others of its journal.
struct EntryKey {
  std::string step;
  PointId point{};
  std::uint32_t repeat = 0;
};

/// With the line's end.
std::string encode_line(const Origin& origin);
std::string encode_line(const Entry& entry);

/// Without the line's end. None if the line is damaged.
std::optional<Origin> decode_origin(std::string_view line);
std::optional<Entry> decode_entry(std::string_view line);
/// Several times as fast. It tests the checksum but not the record, so decode_entry may yet refuse.
std::optional<EntryKey> decode_key(std::string_view line);

} // namespace cuassay
