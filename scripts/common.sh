# Sourced by the other scripts.
# shellcheck shell=bash

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
build=$(realpath -m "${CUASSAY_BUILD:-$root/build}")

have() { command -v "$1" >/dev/null; }

# Prints the comment at the top of the calling script.
usage() { sed -n '2,/^[^#]/s/^# \?//p' "$0"; }

# Prints the option that gives clang the libstdc++ of g++, which need not be the system's.
clang_library() { echo "--gcc-install-dir=$(dirname "$("${CXX:-g++}" -print-libgcc-file-name)")"; }

is_configured() { [[ -e $build/build.ninja || -e $build/Makefile ]]; }

has_tests() {
  is_configured && grep -qiE '^CUASSAY_BUILD_TESTS:BOOL=(on|1|true|yes)$' "$build/CMakeCache.txt"
}

# Takes CMake's options.
configure() {
  if [[ ! -e $build/CMakeCache.txt ]] && have ninja; then
    export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}
  fi
  cmake -S "$root" -B "$build" "$@"
}

# Takes a target.
compile() {
  cmake --build "$build" --target "$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
}
