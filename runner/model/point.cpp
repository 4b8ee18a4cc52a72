#include "model/point.hpp"

#include "model/format.hpp"

namespace cuassay {

std::uint64_t stable_hash(std::string_view bytes, std::uint64_t hash) {
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3U;
  return hash;
}

PointId point_id(const Description& plugin, const Values& values) {
  std::string text = plugin.name;
  for (std::size_t i = 0; i < values.size(); ++i) {
    text.append(1, '\0').append(plugin.parameters.at(i).name).append(1, '=');
    append_text(text, values[i]);
  }
  return PointId{stable_hash(text)};
}

std::string to_text(PointId id) { return formatted("p{:016x}", static_cast<std::uint64_t>(id)); }

} // namespace cuassay
