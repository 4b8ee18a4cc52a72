// cuBLAS, loaded on first use. Nothing is linked: loading it takes up to half a second, which
// describing a plugin, and points that do not use it, should not pay.
#pragma once

#include <dlfcn.h>

#include <cstddef>
#include <cstdint>
#include <cuassay/cache.hpp>
#include <cuassay/cuda/error.hpp>
#include <cuassay/cuda/matrix_view.hpp>
#include <memory>
#include <string>

namespace cuassay {

namespace detail {

/// The few functions needed, declared here so that a plugin builds on a toolkit without cuBLAS.
/// Its handle is a pointer, and its statuses and options are C enumerations.
class CublasLibrary {
  void* library_ = open();

public:
  using Size = std::int64_t;
  static constexpr int success = 0;
  static constexpr int allocation_failed = 3;
  static constexpr int no_transpose = 0;
  static constexpr int pedantic_math = 2;

  int (*create)(void**) = find<int(void**)>("cublasCreate_v2");
  int (*destroy)(void*) = find<int(void*)>("cublasDestroy_v2");
  int (*set_math_mode)(void*, int) = find<int(void*, int)>("cublasSetMathMode");
  int (*set_stream)(void*, cudaStream_t) = find<int(void*, cudaStream_t)>("cublasSetStream_v2");
  const char* (*status_text)(int) = find<const char*(int)>("cublasGetStatusString");
  using Sgemm = int(void*, int, int, Size, Size, Size, const float*, const float*, Size,
                    const float*, Size, const float*, float*, Size);
  Sgemm* sgemm = find<Sgemm>("cublasSgemm_v2_64");

  void check(int status, const char* call) const {
    if (status == success) return;
    const std::string cause = text(call, " failed: ", status_text(status));
    if (status == allocation_failed) throw Skip(cause);
    throw std::runtime_error(cause);
  }

private:
  /// From the loader's search path, or else the toolkit that built the plugin. Never closed.
  static void* open() {
    const std::string name = text("libcublas.so.", CUDART_VERSION / 1000);
    if (void* library = dlopen(name.c_str(), RTLD_LAZY)) return library;
    const std::string cause = dlerror();
#ifdef CUASSAY_CUDA_LIBRARY_DIR
    if (void* library = dlopen(text(CUASSAY_CUDA_LIBRARY_DIR, '/', name).c_str(), RTLD_LAZY)) {
      return library;
    }
#endif
    throw Skip(text("needs cuBLAS; add its folder to LD_LIBRARY_PATH (", cause, ")"));
  }

  template <class Function>
  Function* find(const char* name) const {
    void* const function = dlsym(library_, name);
    if (function == nullptr) throw Skip(text("this cuBLAS has no ", name));
    return reinterpret_cast<Function*>(function);
  }
};

inline const CublasLibrary& cublas_library() {
  static const CublasLibrary library;
  return library;
}

} // namespace detail

/// The worker's cuBLAS handle. Constructing one skips the point if cuBLAS cannot be loaded.
class Cublas {
public:
  Cublas() : handle_(cached("cuassay.cublas", create)) {}

  /// Enqueues c = a b + keep c in true FP32: never TF32, whatever NVIDIA_TF32_OVERRIDE says.
  void sgemm(MatrixView<const float> a, MatrixView<const float> b, MatrixView<float> c,
             cudaStream_t stream, float keep = 0) const {
    if (a.rows != c.rows || b.columns != c.columns || a.columns != b.rows) {
      throw std::invalid_argument(text("cannot multiply ", a.rows, " x ", a.columns, " by ", b.rows,
                                       " x ", b.columns, " into ", c.rows, " x ", c.columns));
    }
    const Library& library = detail::cublas_library();
    const auto size = [](std::size_t value) { return static_cast<Library::Size>(value); };
    const float one = 1;
    library.check(library.set_stream(handle_->get(), stream), "cublasSetStream");
    // cuBLAS is column-major, so it is asked for the transpose, b' a'.
    library.check(library.sgemm(handle_->get(), Library::no_transpose, Library::no_transpose,
                                size(c.columns), size(c.rows), size(a.columns), &one, b.data,
                                size(b.stride), a.data, size(a.stride), &keep, c.data,
                                size(c.stride)),
                  "cublasSgemm");
  }

private:
  using Library = detail::CublasLibrary;
  using Handle = std::unique_ptr<void, int (*)(void*)>;

  static Handle create() {
    const Library& library = detail::cublas_library();
    void* raw = nullptr;
    library.check(library.create(&raw), "cublasCreate");
    Handle handle(raw, library.destroy);
    library.check(library.set_math_mode(raw, Library::pedantic_math), "cublasSetMathMode");
    return handle;
  }

  std::shared_ptr<Handle> handle_;
};

} // namespace cuassay
