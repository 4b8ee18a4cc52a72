#pragma once

#include "model/error.hpp"

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace cuassay {

/// Counted from 0; the column is in bytes.
struct Place {
  std::uint32_t line = 0, column = 0;

  auto operator<=>(const Place&) const = default;
};

/// What places point into.
struct SourceText {
  std::string file, bytes;
  /// Lines that stand for a command-line argument, which messages name in place of the file.
  std::map<std::uint32_t, std::string> arguments;
};

/// Something wrong at one place. With no cause, it follows from a mistake already reported.
struct Mistake : std::runtime_error {
  Mistake(Place at, const std::string& cause, std::string text_before = "")
      : std::runtime_error(cause), place(at), before(std::move(text_before)) {}

  Place place;
  std::string before; ///< The part of the value at `place` that comes before the mistake.
};

/// Collects mistakes, so that a user sees them all at once.
class Diagnostics {
public:
  explicit Diagnostics(const SourceText& origin) : origin_(origin) {}

  /// Throws the list at once if it has grown too long to be of use.
  void add(const Mistake& mistake);
  void add(Place place, const std::string& cause) { add(Mistake(place, cause)); }

  /// Throws a last Mistake: the attempt that collects it throws the list.
  [[noreturn]] void stop(Place place, const std::string& cause);

  /// Runs `work` and collects any Mistake that it throws. True if there was none.
  bool attempt(const std::function<void()>& work);

  /// How many mistakes were added, repeated ones too.
  [[nodiscard]] std::size_t count() const { return count_; }

  /// Throws an InputError with every mistake, in the order of the file, if there is one.
  void throw_if_any() const;

private:
  [[nodiscard]] std::string listing() const;

  const SourceText& origin_;
  std::vector<Mistake> mistakes_;
  std::set<std::pair<Place, std::string>> seen_;
  std::size_t count_ = 0;
  bool is_stopped_ = false;
};

/// The offset of the first ASCII character `wanted` at or after `from`; npos if there is none.
std::size_t find_in(const SourceText& origin, char wanted, std::size_t from);

/// A line of the file without its ending; empty if there is none.
std::string line_of(const SourceText& origin, std::uint32_t line);

} // namespace cuassay
