#pragma once

#include "scenario/scenario.hpp"

#include <map>
#include <set>

namespace cuassay {

/// Positions of rows in a Dataset.
using RowSet = std::vector<std::uint32_t>;

/// Something that can tell rows apart: a parameter, the lane or the run.
struct Factor {
  Column column;
  bool chosen = false;              ///< An earlier step chose its values.
  Values levels;                    ///< Its distinct values, in order of first appearance.
  std::vector<std::uint32_t> codes; ///< Each row's position in `levels`.

  [[nodiscard]] const Value& at(std::uint32_t row) const { return levels[codes[row]]; }
  [[nodiscard]] bool is_numeric() const;
};
using Factors = std::vector<const Factor*>;

/// A result that can be drawn.
struct Measured {
  Column column;
  std::vector<double> values; ///< One for each row; NaN where it has none.
};

/// What charts need of one step's rows, over any number of runs. It is held by column, at about
/// 100 bytes a row. Runs whose parameters differ line up by name.
class Dataset {
public:
  Dataset();

  /// Announces the rows that follow. `folder` is the run's.
  void begin(const Step& step, std::string run, std::string folder);
  /// The row must have timings. `lane` is empty where the run has only one.
  void add(const Row& row, const std::string& lane);

  [[nodiscard]] const Chart& hints() const { return hints_; }
  /// "scan on NVIDIA H100 with n=512": the step, its GPUs and what all its rows have in common.
  [[nodiscard]] std::string subject() const;
  /// The run, the lane, the parameters (slowest first), then other columns named by the hints.
  [[nodiscard]] const std::vector<Factor>& factors() const { return factors_; }
  [[nodiscard]] const Factor& run() const { return factors_[0]; }
  [[nodiscard]] const Factor& lane() const { return factors_[1]; }
  /// Null if there is none of that name.
  [[nodiscard]] const Factor* factor(std::string_view name) const;
  /// Null unless some row has a value for it.
  [[nodiscard]] const Measured* outcome(std::string_view name) const;
  [[nodiscard]] std::vector<const Measured*> phases() const;
  /// Each row's timeline file, for the rows that have one.
  [[nodiscard]] const std::map<std::uint32_t, std::string>& timelines() const { return timelines_; }

private:
  void bind_factor(const Step& step, std::size_t cell, bool chosen);
  void bind_outcome(const Step& step, const std::string& name);
  void append(std::size_t factor, const Value& value);

  std::string step_;
  std::set<std::string> gpus_;
  Chart hints_;
  std::uint32_t size_ = 0;
  std::vector<Factor> factors_;
  std::vector<std::map<Value, std::uint32_t>> codes_of_;
  std::vector<Measured> outcomes_;
  std::vector<std::string> phases_;
  std::map<std::uint32_t, std::string> timelines_;

  // Where the current run's rows keep each factor and outcome.
  std::vector<std::optional<std::size_t>> factor_cells_, outcome_cells_;
  std::size_t artifacts_cell_ = 0, gpu_cell_ = 0;
  std::string run_, folder_, timeline_;
};

/// The rows that have a value.
RowSet rows_with(const Measured& outcome);

/// Splits rows by their levels. Groups, and rows within them, keep their order.
std::vector<RowSet> group_by(const Factors& factors, const RowSet& rows);

/// The distinct values among these rows, ascending if they are numbers.
Values levels_among(const Factor& factor, const RowSet& rows);

/// "stream, n=512": a row's levels, with the name wherever the value alone says too little.
std::string label_of(const Factors& factors, std::uint32_t row);

/// "method, n"
std::string names_of(const Factors& factors);

} // namespace cuassay
