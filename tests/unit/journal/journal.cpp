#include "journal/journal_writer.hpp"
#include "journal/ledger.hpp"
#include "journal/run_folder.hpp"
#include "model/error.hpp"
#include "protocol/messages.hpp"
#include "unit/scratch_folder.hpp"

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
