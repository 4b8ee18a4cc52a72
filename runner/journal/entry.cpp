#include "journal/entry.hpp"

#include "model/format.hpp"
#include "protocol/model_json.hpp"

#include <boost/crc.hpp>

#include <charconv>

namespace cuassay {

namespace json {

void members(auto& member, Is<Origin> auto& origin) {
  member("site", origin.lane.site);
  member("slot", origin.lane.slot);
  member("host", origin.host);
  member("device", origin.device);
}

void key_members(auto& member, auto& entry) {
  member("step", entry.step);
  member("repeat", entry.repeat);
  std::string point = to_text(entry.point);
  member("point", point);
  if constexpr (!std::is_const_v<std::remove_reference_t<decltype(entry)>>) {
    std::uint64_t hash = 0;
    if (!point.empty()) std::from_chars(point.data() + 1, point.data() + point.size(), hash, 16);
    entry.point = PointId{hash};
    expect(to_text(entry.point) == point, "a point");
  }
}

void members(auto& member, Is<EntryKey> auto& key) { key_members(member, key); }

void members(auto& member, Is<Entry> auto& entry) {
  key_members(member, entry);
  member("record", entry.record);
  if constexpr (!std::is_const_v<std::remove_reference_t<decltype(entry)>>) {
    if (has_timings(entry.record.status)) check_samples(entry.record);
  }
}

} // namespace json

namespace {

constexpr std::size_t prefix_size = 9;

std::string prefix_for(std::string_view payload) {
  boost::crc_32_type crc;
  crc.process_bytes(payload.data(), payload.size());
  return formatted("{:08x} ", crc.checksum());
}

template <class T>
std::string encode_checked(const T& value) {
  const std::string payload = json::dump(json::write(value));
  return prefix_for(payload) + payload + '\n';
}

std::optional<std::string_view> checked_payload(std::string_view line) {
  if (line.ends_with('\r')) line.remove_suffix(1); // A copy in text mode, such as git's, adds it.
  if (line.size() < prefix_size) return std::nullopt;
  const std::string_view payload = line.substr(prefix_size);
  return line.starts_with(prefix_for(payload)) ? std::optional(payload) : std::nullopt;
}

template <class T>
std::optional<T> decode_payload(std::string_view payload) {
  try {
    return json::decode<T>(payload);
  } catch (const DecodeError&) {
    return std::nullopt;
  }
}

template <class T>
std::optional<T> decode_checked(std::string_view line) {
  const auto payload = checked_payload(line);
  return payload ? decode_payload<T>(*payload) : std::nullopt;
}

/// Members are written in alphabetical order, so the record lies between `point` and `repeat`.
/// None if cutting there might lose a part of the key.
std::optional<std::string> without_record(std::string_view payload) {
  const std::size_t start = payload.find(R"(,"record":)"), end = payload.rfind(R"(,"repeat":)");
  if (start > end || end == std::string_view::npos) return std::nullopt;
  for (const std::string_view name : {"point\"", "step\""}) {
    if (payload.substr(start, end - start).contains(name)) return std::nullopt;
  }
  return std::string(payload.substr(0, start)).append(payload.substr(end));
}

} // namespace

std::string encode_line(const Origin& origin) { return encode_checked(origin); }
std::string encode_line(const Entry& entry) { return encode_checked(entry); }
std::optional<Origin> decode_origin(std::string_view line) { return decode_checked<Origin>(line); }
std::optional<Entry> decode_entry(std::string_view line) { return decode_checked<Entry>(line); }

std::optional<EntryKey> decode_key(std::string_view line) {
  const auto payload = checked_payload(line);
  if (!payload) return std::nullopt;
  if (const auto rest = without_record(*payload)) {
    if (auto key = decode_payload<EntryKey>(*rest)) return key;
  }
  return decode_payload<EntryKey>(*payload);
}

} // namespace cuassay
