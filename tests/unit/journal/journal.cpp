#include "journal/journal_writer.hpp"
#include "journal/ledger.hpp"
#include "journal/run_folder.hpp"
#include "model/error.hpp"
#include "model/format.hpp"
#include "protocol/messages.hpp"
#include "unit/scratch_folder.hpp"

#include <boost/crc.hpp>
#include <doctest/doctest.h>

using namespace cuassay;

namespace {

struct Run {
  Run() { create_run_folder(folder, {.id = "id", .sites = {{}, {}}}, "scenario"); }

  ScratchFolder scratch;
  fs::path folder = scratch.path();
};

Entry timed(std::uint64_t point, double time = 1) {
  return {"step", PointId{point}, 0, {.samples = {time}}};
}

RecordKey key(std::uint64_t point) { return {{}, "step", PointId{point}}; }

double time_of(Ledger& ledger, std::uint64_t point) {
  return ledger.read(key(point)).value().record.samples.at(0);
}

std::string with_checksum(std::string_view payload) {
  boost::crc_32_type crc;
  crc.process_bytes(payload.data(), payload.size());
  return formatted("{:08x} {}", crc.checksum(), payload);
}

} // namespace

TEST_CASE_FIXTURE(Run, "a journal cut at any byte keeps its whole records, and can be continued") {
  std::string whole = encode_line(Origin{});
  std::array<std::size_t, 3> ends{};
  for (std::uint64_t point = 0; point < 3; ++point) {
    ends[point] = (whole += encode_line(timed(point))).size();
  }
  for (std::size_t cut = 0; cut <= whole.size(); ++cut) {
    CAPTURE(cut);
    fs::remove(journal_file(folder, 2));
    write_file(journal_file(folder, 1), whole.substr(0, cut));
    Ledger ledger(folder);
    JournalWriter resumed(folder, {});
    for (std::uint64_t point = 0; point < 3; ++point) {
      if (!ledger.status(key(point))) resumed.append(timed(point, 2));
    }
    ledger.refresh();
    for (std::uint64_t point = 0; point < 3; ++point) {
      REQUIRE(time_of(ledger, point) == (cut >= ends[point] ? 1 : 2));
    }
  }
}

TEST_CASE("any flipped bit is noticed") {
  std::string line = encode_line(timed(7));
  line.pop_back();
  REQUIRE(decode_entry(line).has_value());
  for (std::size_t bit = 0; bit < 8 * line.size(); ++bit) {
    std::string damaged = line;
    damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ (1 << (bit % 8)));
    REQUIRE_FALSE(decode_entry(damaged).has_value());
    REQUIRE_FALSE(decode_key(damaged).has_value());
  }
}

TEST_CASE("a key is decoded without its record") {
  std::string payload = encode_line(timed(7)).substr(9);
  payload.pop_back();
  payload.replace(payload.find("[1.0]"), 5, "not JSON");
  CHECK(decode_key(with_checksum(payload)).value().point == PointId{7});
  CHECK_FALSE(decode_entry(with_checksum(payload)).has_value());
}

TEST_CASE("a key is found whatever the order of the members, and whatever is added") {
  const std::string point = R"("point":"p0000000000000007")", step = R"("step":"a")",
                    repeat = R"("repeat":2)", added = R"("new":{"a":0,"record":0,"repeat":9})",
                    record = R"("record":{"samples":[1],"reason":",\"repeat\":8"})";
  std::vector<std::string> members{point, step, repeat, added, record};
  std::ranges::sort(members);
  do {
    const std::string line = with_checksum("{" + joined(members, ",") + "}");
    CAPTURE(line);
    const EntryKey found = decode_key(line).value();
    REQUIRE((found.step == "a" && found.point == PointId{7} && found.repeat == 2));
  } while (std::ranges::next_permutation(members).found);
}

TEST_CASE_FIXTURE(Run, "an impossible record counts as not written, though its checksum holds") {
  const auto impossible = [](std::uint64_t point) {
    std::string payload = encode_line(timed(point)).substr(9);
    payload.pop_back();
    return with_checksum(payload.replace(payload.find("[1.0]"), 5, "[-1.0]")) + '\n';
  };
  write_file(journal_file(folder, 1),
             encode_line(Origin{}) + encode_line(timed(1, 2)) + impossible(1) + impossible(2));
  write_file(journal_file(folder, 2), "damaged\n" + impossible(3));
  Ledger asked(folder), read(folder);
  CHECK(asked.status(key(1)) == Status::ok);
  CHECK_FALSE(asked.status(key(2)).has_value());
  CHECK(time_of(read, 1) == 2);
  CHECK_FALSE(read.read(key(2)).has_value());
}

TEST_CASE_FIXTURE(Run, "a line that is damaged or cut after it was indexed is an error") {
  const std::string whole = encode_line(Origin{}) + encode_line(timed(1));
  std::string damaged = whole;
  damaged[damaged.find("[1.0]") + 1] = '2';
  for (const std::string& later : {damaged, whole.substr(0, whole.size() - 1)}) {
    write_file(journal_file(folder, 1), whole);
    Ledger ledger(folder);
    write_file(journal_file(folder, 1), later);
    CHECK_THROWS_WITH(ledger.read(key(1)), doctest::Contains("changed while in use"));
  }
}

TEST_CASE_FIXTURE(Run, "the latest attempt counts, for its own lane, step and repeat alone") {
  JournalWriter(folder, {}).append({"step", PointId{1}, 0, {Status::crashed}});
  Ledger ledger(folder);
  CHECK(ledger.status(key(1)) == Status::crashed);
  JournalWriter(folder, {.host = "second"}).append(timed(1, 2));
  JournalWriter(folder, {.lane = {0, 1}}).append(timed(1, 3));
  ledger.refresh();
  CHECK(time_of(ledger, 1) == 2);
  CHECK(ledger.read(key(1)).value().origin->host == "second");
  CHECK_FALSE(ledger.status({{1, 0}, "step", PointId{1}}).has_value());
  CHECK_FALSE(ledger.status({{}, "other", PointId{1}}).has_value());
  CHECK_FALSE(ledger.status({{}, "step", PointId{1}, 1}).has_value());
}

TEST_CASE_FIXTURE(Run, "a line that was half written is taken in once it is whole") {
  const std::string whole = encode_line(Origin{}) + encode_line(timed(1));
  write_file(journal_file(folder, 1), whole.substr(0, whole.size() - 20));
  Ledger ledger(folder);
  write_file(journal_file(folder, 1), whole);
  ledger.refresh();
  CHECK(ledger.status(key(1)) == Status::ok);
}

TEST_CASE_FIXTURE(Run, "records whose origin is damaged are not given to some lane") {
  write_file(journal_file(folder, 1), "damaged\n" + encode_line(timed(1)));
  CHECK_THROWS_WITH_AS(Ledger{folder}, doctest::Contains("000001.records is damaged"), InputError);
}

TEST_CASE_FIXTURE(Run, "other files in the journal's folder are not journals") {
  for (const char* name : {"000002.records", "000001.records~", "3.records"}) {
    write_file(folder / "journal" / name, "");
  }
  CHECK(journal_numbers(folder) == std::vector<std::size_t>{2});
}

TEST_CASE_FIXTURE(Run, "shares exclude themselves and the whole, but not each other") {
  {
    const Descriptor held = lock_share(folder, 0, {1, 4});
    CHECK_THROWS_AS(lock_share(folder, 0, {1, 4}), InputError);
    CHECK_THROWS_AS(lock_share(folder, 0, {}), InputError);
    CHECK_NOTHROW(lock_share(folder, 0, {2, 4}));
    CHECK_NOTHROW(lock_share(folder, 1, {}));
  }
  CHECK_NOTHROW(lock_share(folder, 0, {}));
}

TEST_CASE_FIXTURE(Run, "the first machine at a site holds") {
  CHECK(bind_site(folder, 1, {"first"}).host == "first");
  CHECK(bind_site(folder, 1, {"second"}).host == "first");
  const Manifest manifest = read_manifest(folder);
  CHECK_FALSE(manifest.sites.at(0).machine.has_value());
  CHECK(manifest.sites.at(1).machine.value().host == "first");
}

TEST_CASE("a manifest may have members that this release does not know") {
  CHECK(decode_manifest(R"({"format_version":1,"id":"a","new":[],"sites":[{"new":1}]})").id == "a");
}

TEST_CASE("a manifest cannot name a path where a name belongs") {
  const auto read_back = [](const Description& plugin) {
    decode_manifest(encode_manifest({.plugins = {{.description = plugin}}, .sites = {{}}}));
  };
  CHECK_NOTHROW(read_back({.name = "a", .timeline = "spans.csv"}));
  CHECK_THROWS_AS(read_back({.name = "../a"}), DecodeError);
  CHECK_THROWS_AS(read_back({.name = "a", .timeline = "../spans.csv"}), DecodeError);
}
