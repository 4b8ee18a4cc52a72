#pragma once

#include <concepts>
#include <cstddef>

namespace cuassay {

/// A row-major matrix, or a block of one.
template <class T>
struct MatrixView {
  T* data;
  std::size_t rows;
  std::size_t columns;
  std::size_t stride = columns; ///< Elements from one row to the next.

  [[nodiscard]] MatrixView block(std::size_t row, std::size_t column, std::size_t height,
                                 std::size_t width) const {
    return {data + row * stride + column, height, width, stride};
  }
  template <std::same_as<const T> Const>
  operator MatrixView<Const>() const {
    return {data, rows, columns, stride};
  }
};

} // namespace cuassay
