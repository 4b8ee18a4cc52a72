// The readers of a run's folder. The input serves as run.json, as a site's file and as a journal.
#include "journal/ledger.hpp"
#include "journal/run_folder.hpp"
#include "model/error.hpp"
#include "model/format.hpp"
#include "protocol/messages.hpp"
#include "require.hpp"
#include "unit/scratch_folder.hpp"

#include <boost/crc.hpp>

#include <tuple>

namespace {

using namespace cuassay;

template <class Decode, class Encode>
void check_file(std::string_view text, const Decode& decode, const Encode& encode) {
  std::string encoded;
  try {
    encoded = encode(decode(text));
  } catch (const DecodeError&) {
    return;
  }
  require(encode(decode(encoded)) == encoded, "a file reads back as written");
}

/// Lines that hold an object get the checksum that a fuzzer would never guess; others stay damaged.
std::vector<std::string> lines_of(std::string_view text) {
  std::vector<std::string> lines;
  LineBuffer buffer;
  buffer.append(text);
  while (const auto line = buffer.next()) {
    const std::size_t start = line->find('{');
    if (start == std::string_view::npos) {
      lines.emplace_back(*line);
      continue;
    }
    const std::string_view payload = line->substr(start);
    boost::crc_32_type crc;
    crc.process_bytes(payload.data(), payload.size());
    lines.push_back(formatted("{:08x} {}", crc.checksum(), payload));
  }
  return lines;
}

/// The ledger must give the last good line for each key, even if it first saw half of the file.
void check_journal(const std::vector<std::string>& lines) {
  static const ScratchFolder scratch;
  const fs::path folder = scratch.path();
  fs::create_directory(folder / "journal");
  const std::optional<Origin> origin = decode_origin(lines.front());
  std::map<std::tuple<std::string, PointId, std::uint32_t>, Entry> latest;
  for (std::size_t i = 1; i < lines.size(); ++i) {
    if (const auto entry = decode_entry(lines[i])) {
      latest[{entry->step, entry->point, entry->repeat}] = *entry;
    }
  }
  const std::string bytes = joined(lines, "\n") + '\n';
  try {
    write_file(journal_file(folder, 1), std::string_view(bytes).substr(0, bytes.size() / 2));
    Ledger ledger(folder);
    write_file(journal_file(folder, 1), bytes);
    ledger.refresh();
    require(origin || latest.empty(), "records without an origin are refused");
    for (const auto& [name, entry] : latest) {
      const RecordKey key{origin->lane, entry.step, entry.point, entry.repeat};
      require(ledger.status(key) == entry.record.status, "the latest status counts");
      const Entry found{entry.step, entry.point, entry.repeat, ledger.read(key).value().record};
      require(encode_line(found) == encode_line(entry), "the latest record counts");
    }
  } catch (const InputError&) {
    require(!origin && !latest.empty(), "nothing else is refused");
  }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  check_file(text, decode_manifest, encode_manifest);
  check_file(text, decode_machine, encode_machine);
  if (const auto lines = lines_of(text); !lines.empty()) check_journal(lines);
  return 0;
}
