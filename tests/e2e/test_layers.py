"""The rules that keep the parts of the source apart."""

import re

from harness import SOURCE

RUNNER, PLUGINS, API = SOURCE / "runner", SOURCE / "plugins", SOURCE / "plugin_api"
LAYERS = re.search(r"CUASSAY_LAYERS([^)]*)", (RUNNER / "CMakeLists.txt").read_text())[1].split()
RUNNER_LIBRARIES = {"boost", "CLI", "fmt", "nlohmann", "spdlog", "yaml-cpp"}


def sources(*folders):
    found = {path: path.read_text(encoding="utf-8")
             for folder in folders for path in folder.rglob("*")
             if path.suffix in (".c", ".h", ".cpp", ".hpp", ".cu", ".cuh")}
    assert found
    return found


def includes(*folders):
    """Each file, whether it includes in quotes, and what."""
    return [(path, quote == '"', name) for path, text in sources(*folders).items()
            for quote, name in re.findall(r'^\s*#\s*include\s*([<"])([^>"]+)', text, re.M)]


def layer(path):
    return path.resolve().relative_to(RUNNER).parts[0]


def test_every_folder_of_the_runner_is_a_layer():
    assert {layer(path) for path in sources(RUNNER)} == set(LAYERS)


def test_a_layer_includes_only_those_before_it():
    upward = [(path, name) for path, _, name in includes(RUNNER)
              for target in (path.parent / name, RUNNER / name)
              if target.is_file() and LAYERS.index(layer(target)) > LAYERS.index(layer(path))]
    assert not upward


def test_only_the_worker_touches_cuda_or_plugins():
    touching = {layer(path) for path, _, name in includes(RUNNER)
                if re.match(r"cuda|cuassay/|nvml|nvtx|boost/dll|dlfcn", name)}
    assert touching == {"worker"}


def test_plugins_and_the_sdk_see_nothing_of_the_runner():
    def strays(path, quoted, name):
        if quoted:
            found = (path.parent / name).is_file() or (PLUGINS / name).is_file()
            return ".." in name or not found
        return "/" in name and name.split("/")[0] in {*RUNNER_LIBRARIES, *LAYERS, ".."}

    assert not [line for line in includes(PLUGINS, API, SOURCE / "examples") if strays(*line)]


def test_the_runner_names_no_plugin():
    names = [path.parent.name for path in PLUGINS.glob("*/CMakeLists.txt")]
    assert names
    assert not [(path, name) for path, text in sources(RUNNER).items() for name in names
                if name in text.lower()]


def test_only_the_managed_buffer_allocates_managed_memory():
    everything = sources(RUNNER, PLUGINS, API, SOURCE / "examples", SOURCE / "tests")
    # A test's stand-in for the runtime may define the function.
    allocation = re.compile(
        r"(?<!cudaError_t )cudaMallocManaged\s*[(<]|cuMemAllocManaged|\b__managed__\b")
    calls = [path for path, text in everything.items() for _ in allocation.finditer(text)]
    assert calls == [API / "include/cuassay/cuda/buffers.hpp"]


def test_no_two_of_the_runners_headers_define_one_type():
    """The linker would merge their inline members in silence."""
    names = [name for path, text in sources(RUNNER).items() if path.suffix == ".hpp"
             for name in re.findall(r"^(?:struct|class|enum class) (\w+)[^;\n]*\{", text, re.M)]
    assert names
    assert not {name for name in names if names.count(name) > 1}
