#pragma once

#include "model/value.hpp"

namespace cuassay {

/// A list of values. If it begins with a range of integers, those are worked out and not stored.
class Sequence {
public:
  [[nodiscard]] std::size_t size() const { return steps_ + stored_.size(); }
  [[nodiscard]] Value operator[](std::size_t index) const {
    return index < steps_ ? Value(term(from_, step_, index)) : stored_[index - steps_];
  }
  [[nodiscard]] Value back() const { return (*this)[size() - 1]; }

  /// Whether `holds` for every value and the one after it.
  template <class Relation>
  [[nodiscard]] bool is_chain_of(Relation holds) const {
    for (std::size_t i = 1; i < size(); ++i) {
      if (!holds((*this)[i - 1], (*this)[i])) return false;
    }
    return true;
  }

  void reserve(std::size_t count) { stored_.reserve(count); }
  void push_back(Value value) { stored_.push_back(std::move(value)); }

  /// `from` and `step` are signed integers' bits, so that sums wrap back exactly.
  void append_steps(std::uint64_t from, std::uint64_t step, std::size_t count) {
    if (size() == 0) {
      from_ = from;
      step_ = step;
      steps_ = count;
      return;
    }
    for (std::size_t i = 0; i < count; ++i) push_back(term(from, step, i));
  }

private:
  static std::int64_t term(std::uint64_t from, std::uint64_t step, std::size_t index) {
    return static_cast<std::int64_t>(from + index * step);
  }

  std::uint64_t from_ = 0, step_ = 0;
  std::size_t steps_ = 0;
  Values stored_;
};

} // namespace cuassay
