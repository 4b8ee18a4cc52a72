#include "journal/ledger.hpp"

#include "journal/run_folder.hpp"
#include "model/error.hpp"
#include "model/format.hpp"
#include "system/interrupt.hpp"

#include <algorithm>
#include <bit>

namespace cuassay {

namespace {

std::uint64_t hash_of(const RecordKey& key) {
  const std::array<std::uint64_t, 4> numbers{key.lane.site, key.lane.slot, key.repeat,
                                             static_cast<std::uint64_t>(key.point)};
  const auto bytes = std::bit_cast<std::array<char, sizeof numbers>>(numbers);
  return stable_hash(key.step, stable_hash({bytes.data(), bytes.size()}));
}

} // namespace

Ledger::Ledger(fs::path folder) : folder_(std::move(folder)) { refresh(); }

bool Ledger::read_line(std::size_t number, std::uint64_t offset) {
  auto& [stream, open_number, position] = cursors_[number % cursors_.size()];
  const auto fail = [&] { throw_errno("cannot read " + journal_file(folder_, number).string()); };
  if (!stream || number != open_number) {
    stream.reset(std::fopen(journal_file(folder_, number).c_str(), "rbe"));
    if (!stream) fail();
    open_number = number;
    position = 0;
  }
  if (offset != position && ::fseeko(stream.get(), static_cast<off_t>(offset), SEEK_SET) != 0) {
    fail();
  }
  char* buffer = buffer_.release();
  const ssize_t size = ::getline(&buffer, &capacity_, stream.get());
  buffer_.reset(buffer);
  if (size <= 0 || buffer[size - 1] != '\n') {
    if (std::feof(stream.get()) == 0) fail();
    stream.reset(); // It is opened afresh, once more has been appended.
    return false;
  }
  line_ = {buffer, static_cast<std::size_t>(size - 1)};
  position = offset + line_.size() + 1;
  return true;
}

void Ledger::index(std::size_t number, File& file) {
  for (; read_line(number, file.indexed); file.indexed += line_.size() + 1) {
    check_interrupted();
    if (file.indexed == 0) {
      file.origin = decode_origin(line_);
    } else if (const std::optional<EntryKey> key = decode_key(line_)) {
      if (!file.origin) {
        if (!decode_entry(line_)) continue;
        throw InputError(formatted("the first line of {} is damaged, so its records belong to no "
                                   "lane; remove the file and resume to measure them again",
                                   journal_file(folder_, number).string()));
      }
      places_.push_back({hash_of({file.origin->lane, key->step, key->point, key->repeat}), number,
                         file.indexed, Place::unread});
    }
  }
}

void Ledger::refresh() {
  const std::size_t known = places_.size();
  for (const std::size_t number : journal_numbers(folder_)) index(number, files_[number]);
  if (places_.size() == known) return;
  // The latest comes first.
  std::ranges::sort(places_, [](const Place& a, const Place& b) {
    if (a.key != b.key) return a.key < b.key;
    return a.file != b.file ? a.file > b.file : a.offset > b.offset;
  });
}

Ledger::Place* Ledger::find(const RecordKey& key) {
  const std::uint64_t hash = hash_of(key);
  for (auto place = std::ranges::lower_bound(places_, hash, {}, &Place::key);
       place != places_.end() && place->key == hash; ++place) {
    if (place->status != Place::invalid) return &*place;
  }
  return nullptr;
}

std::optional<Record> Ledger::decode(Place& place) {
  static_assert(enum_names<Status>.size() <= Place::unread);
  const bool is_whole = read_line(place.file, place.offset);
  if (std::optional<Entry> entry = is_whole ? decode_entry(line_) : std::nullopt) {
    place.status = static_cast<std::uint64_t>(entry->record.status);
    return std::move(entry->record);
  }
  if (!is_whole || !decode_key(line_)) {
    throw std::runtime_error(journal_file(folder_, place.file).string() + " changed while in use");
  }
  place.status = Place::invalid;
  return std::nullopt;
}

std::optional<Status> Ledger::status(const RecordKey& key) {
  while (Place* const place = find(key)) {
    if (place->status != Place::unread || decode(*place)) return static_cast<Status>(place->status);
  }
  return std::nullopt;
}

std::optional<Ledger::Found> Ledger::read(const RecordKey& key) {
  while (Place* const place = find(key)) {
    if (std::optional<Record> record = decode(*place)) {
      return Found{*std::move(record), &*files_.at(place->file).origin};
    }
  }
  return std::nullopt;
}

} // namespace cuassay
