#pragma once

#include <cstddef>
#include <cuassay/context.hpp>
#include <cuassay/cuda/matrix_view.hpp>
#include <memory>

namespace unified_memory {

using View = cuassay::MatrixView<float>;

/// One matrix as each side addresses it. Unless a strategy copies, both are the same memory.
struct Matrix {
  View host;
  View device;
  std::shared_ptr<void> host_owner;
  std::shared_ptr<void> device_owner; // Empty unless the device has memory of its own.
  bool pinned = false;
};

/// The host's copy of a pinned matrix, as kernels address it.
View mapped(const Matrix& matrix);

/// c = a b.
struct Matrices {
  Matrix a, b, c;
};

/// Each of these makes one n x n matrix. `name` tells the three apart, for reuse by later points.
using Allocate = Matrix(const cuassay::Setup& setup, const char* name, std::size_t n);

Allocate allocate_managed;
/// Skips the point on a device that cannot prefetch.
Allocate allocate_prefetchable;
/// Managed memory that belongs to the host until it is attached to a stream.
Allocate allocate_host_attached;
Allocate allocate_mapped;
Allocate allocate_pageable;
Allocate allocate_pinned;

} // namespace unified_memory
