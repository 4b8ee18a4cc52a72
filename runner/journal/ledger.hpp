#pragma once

#include "journal/entry.hpp"
#include "system/file.hpp"

#include <cstdio>
#include <cstdlib>
#include <deque>
#include <map>

namespace cuassay {

struct RecordKey {
  LaneId lane;
  std::string_view step;
  PointId point{};
  std::uint32_t repeat = 0;
};

/// An index of a run's journals, at 16 bytes a record. Of several records for one key, the latest
/// attempt's counts. A torn or damaged line counts as not written. A record is decoded only when
/// it is asked for, so even `status` may read a file.
class Ledger {
public:
  explicit Ledger(fs::path folder);

  /// Takes in what has been appended since.
  void refresh();

  /// Records of every attempt.
  [[nodiscard]] std::size_t size() const { return places_.size(); }
  std::optional<Status> status(const RecordKey& key);

  struct Found {
    Record record;
    const Origin* origin;
  };
  std::optional<Found> read(const RecordKey& key);

private:
  struct File {
    std::optional<Origin> origin;
    std::uint64_t indexed = 0; ///< Bytes.
  };

  struct Place {
    static constexpr std::uint64_t unread = 14, invalid = 15; ///< In place of a Status.

    std::uint64_t key;
    std::uint64_t file : 20, offset : 40, status : 4;
  };

  struct Release {
    void operator()(std::FILE* stream) const { std::fclose(stream); }
    void operator()(char* buffer) const { std::free(buffer); }
  };

  struct Cursor {
    // Not an ifstream, which workers would inherit.
    std::unique_ptr<std::FILE, Release> stream;
    std::size_t number = 0;
    std::uint64_t position = 0;
  };

  void index(std::size_t number, File& file);
  /// The latest for the key that is not known to be invalid, or null.
  Place* find(const RecordKey& key);
  /// Also settles the place's status.
  std::optional<Record> decode(Place& place);
  /// False unless a whole line is there.
  bool read_line(std::size_t number, std::uint64_t offset);

  fs::path folder_;
  std::map<std::size_t, File> files_;
  std::deque<Place> places_; // Sorted. A deque grows without a second copy.

  // Points in plan order come from each shard's file in turn, so several stay open.
  std::vector<Cursor> cursors_ = std::vector<Cursor>(64);
  std::unique_ptr<char, Release> buffer_;
  std::size_t capacity_ = 0;
  std::string_view line_; // In buffer_.
};

} // namespace cuassay
