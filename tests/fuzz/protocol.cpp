// Whatever a worker's socket carries is either refused or understood, however it arrives in pieces.
#include "protocol/messages.hpp"
#include "require.hpp"

namespace {

using namespace cuassay;

template <class Message>
void check(std::string_view line, Message (*decode)(std::string_view)) {
  std::string encoded;
  try {
    encoded = encode(decode(line));
  } catch (const DecodeError&) {
    return;
  }
  require(encoded.find('\n') == encoded.size() - 1, "a message is one line");
  require(encode(decode(encoded)) == encoded, "a message reads back as written");
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  const std::size_t piece = size % 61 + 1;
  LineBuffer buffer;
  std::string whole_lines;
  for (std::size_t start = 0; start < size; start += piece) {
    buffer.append(bytes.substr(start, piece));
    while (const auto line = buffer.next()) {
      whole_lines.append(*line) += '\n';
      check(*line, decode_request);
      check(*line, decode_reply);
    }
  }
  require(whole_lines == bytes.substr(0, bytes.rfind('\n') + 1), "no byte is lost or repeated");
  return 0;
}
