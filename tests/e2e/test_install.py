"""The installed tree works wherever it is moved, with plugins that it was not built with."""

import shutil
import tarfile

import pytest

from authoring import build_project, copy_example, edit, follow_instructions, shell, symbols
from harness import BUILD, SOURCE, tool

SHIPPED = {path.parent.name for path in SOURCE.glob("plugins/*/CMakeLists.txt")}


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    shell("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved here")


@pytest.fixture
def installed(cuassay, prefix):
    use_prefix(cuassay, prefix)
    return cuassay


def use_prefix(cuassay, prefix):
    cuassay.binary = prefix / "bin" / "cuassay"
    del cuassay.env["CUASSAY_PLUGIN_PATH"]


def assert_complete(cuassay):
    assert SHIPPED and SHIPPED <= set(cuassay("list").out.split())
    folder = cuassay.run("quickstart").folder
    assert any(",ok," in path.read_text() for path in folder.glob("*.csv"))


def assert_works(cuassay, plugin):
    assert symbols(plugin, "defined") == ["cuassay_plugin_entry"]
    (row,) = cuassay.run(plugin.stem, "--plugin-path", plugin.parent).rows()
    assert row["status"] == "ok" and float(row["bandwidth"]) > 0


def new_project(cuassay):
    cuassay("new", "mine", "--cpu")
    return cuassay.cwd / "mine"


def test_plugins_and_scenarios_are_found_by_name(installed):
    assert_complete(installed)
    for scenario in SOURCE.glob("scenarios/*.yaml"):
        installed("plan", scenario.stem)


def test_nothing_points_back_at_the_checkout(prefix):
    for path in prefix.rglob("*"):
        assert not path.is_symlink()
        if path.suffix == ".cmake":
            assert str(SOURCE) not in path.read_text() and str(BUILD) not in path.read_text()


def test_the_binaries_need_no_new_libstdcxx(prefix):
    binaries = [prefix / "bin/cuassay", *prefix.glob("libexec/cuassay/*"), *prefix.rglob("*.so")]
    needs = "".join(shell(tool("readelf"), "--dynamic", binary) for binary in binaries)
    if "libyaml-cpp" in needs:
        pytest.skip("a shared yaml-cpp brings the shared libstdc++")
    assert "libc.so" in needs and "libstdc++" not in needs


def test_the_commands_that_new_prints_work(installed):
    printed = installed("new", "mine", "--cpu").out
    assert "moved here" in printed
    assert follow_instructions(installed, printed) == 0
    assert_works(installed, installed.cwd / "mine/build/mine.so")


def test_a_plugin_in_plain_c(installed, prefix):
    project = copy_example("plain_c", installed.cwd, prefix / "share/cuassay/examples")
    plugin = build_project(installed, project, "-DCMAKE_C_FLAGS=-std=c99 -pedantic-errors")
    assert_works(installed, plugin)


def test_a_plugin_built_without_cmake(installed, prefix):
    plugin = installed.cwd / "plain_c.so"
    shell(tool("gcc"), "-shared", "-fPIC", "-O2", "-fvisibility=hidden", "-I", prefix / "include",
          SOURCE / "examples/plain_c/plain_c.c", "-o", plugin)
    assert_works(installed, plugin)


def test_a_plugin_built_with_clang(installed):
    compiler = f"-DCMAKE_CXX_COMPILER={tool('clang++-22')}"
    plugin = build_project(installed, new_project(installed), compiler)
    assert b"clang version" in plugin.read_bytes()
    assert_works(installed, plugin)


def test_a_plugin_with_the_old_string_abi(installed):
    flags = "-DCMAKE_CXX_FLAGS=-D_GLIBCXX_USE_CXX11_ABI=0"
    plugin = build_project(installed, new_project(installed), flags)
    imports = symbols(plugin, "undefined")
    assert any(name.startswith("_ZNSs") for name in imports)
    assert not any("__cxx11" in name for name in imports)
    assert_works(installed, plugin)


def test_a_stripped_plugin(installed):
    plugin = build_project(installed, new_project(installed))
    shell(tool("strip"), "--strip-all", plugin)
    assert b".symtab" not in plugin.read_bytes()
    assert_works(installed, plugin)


@pytest.fixture
def cuda_project(installed):
    """A new project, where nvcc takes a g++ that is too new for it."""
    tool("g++-12")
    found = max(BUILD.glob("CMakeFiles/*/CMakeCUDACompiler.cmake"))
    real = found.read_text().split('"')[1]
    nvcc = installed.cwd / "nvcc"
    nvcc.write_text(f"""#!/bin/sh
        case "$*" in *-ccbin*) ;; *) set -- -ccbin '{tool("g++")}' "$@" ;; esac
        exec '{real}' "$@"
        """)
    nvcc.chmod(0o755)
    installed.env["CUDACXX"] = str(nvcc)
    installed.env["CUDAHOSTCXX"] = ""
    installed("new", "mine")
    return installed.cwd / "mine"


def test_a_chosen_host_compiler_outlasts_its_variable(installed, cuda_project, prefix):
    build = cuda_project / "build"
    configure = ["cmake", "-S", cuda_project, "-B", build, f"-DCMAKE_PREFIX_PATH={prefix}"]
    shell(*configure, env={**installed.env, "CUDAHOSTCXX": tool("g++-12")})
    shell(*configure, env=installed.env)
    assert "CUASSAY_HOST_COMPILER" not in (build / "CMakeCache.txt").read_text()


def test_a_plugin_of_cpp_and_cuda_from_two_versions_of_gcc(installed, cuda_project):
    project = cuda_project
    # Only libstdc++ 16 has this symbol. It is linked statically, since two versions of g++ often
    # share one shared library.
    (project / "host.cpp").write_text(
        "#include <chrono>\nauto started = std::chrono::tai_clock::now();\n")
    edit(project / "CMakeLists.txt", "mine.cu", "mine.cu host.cpp")
    plugin = build_project(installed, project, "-DCMAKE_CUDA_ARCHITECTURES=75-virtual",
                           "-DCMAKE_MODULE_LINKER_FLAGS=-static-libstdc++")
    assert b"tai_clock" in plugin.read_bytes()
    assert "mine" in installed("list", "--plugin-path", plugin.parent).out.split()


def test_the_tuning_example_builds_and_plans(installed, prefix):
    project = copy_example("matmul", installed.cwd, prefix / "share/cuassay/examples")
    build_project(installed, project, "-DCMAKE_CUDA_ARCHITECTURES=75-virtual")
    result = installed.run(project / "scenario.yaml", code=3)
    assert result.column("status", "tune") == ["skipped"] * 24


def test_fetch_content_needs_only_the_sdk(cuassay):
    repository = cuassay.cwd / "repository"
    shutil.copytree(SOURCE / "plugin_api", repository / "plugin_api")
    shutil.copy(SOURCE / "CMakeLists.txt", repository)
    git = [tool("git"), "-C", repository, "-c", "user.name=test", "-c", "user.email=test@invalid",
           "-c", "commit.gpgsign=false"]
    for command in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "Start"]):
        shell(*git, *command)

    project = new_project(cuassay)
    edit(project / "CMakeLists.txt", "find_package(cuassay 0.1 REQUIRED)", f"""
        include(FetchContent)
        FetchContent_Declare(cuassay GIT_REPOSITORY {repository.as_uri()} GIT_TAG main)
        FetchContent_MakeAvailable(cuassay)""")
    cuassay.env["CUDACXX"] = "/no/such/nvcc"
    assert_works(cuassay, build_project(cuassay, project))


def pack(generator, folder):
    shell("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", generator, "-B", folder)
    (package,) = folder.glob("cuassay*")
    return package


def test_the_archive(cuassay):
    package = pack("TGZ", cuassay.cwd / "package")
    with tarfile.open(package) as archive:
        (top,) = {name.split("/")[0] for name in archive.getnames()}
    shell("tar", "-xf", package, cwd=cuassay.cwd)
    use_prefix(cuassay, cuassay.cwd / top)
    assert_complete(cuassay)


def test_the_debian_package(cuassay):
    for program in ("dpkg-shlibdeps", "file"):
        tool(program)
    package = pack("DEB", cuassay.cwd / "package")
    depends = shell("dpkg-deb", "--field", package, "Depends")
    assert "libc6" in depends and "cuda" not in depends
    shell("dpkg-deb", "--extract", package, cuassay.cwd / "root")
    use_prefix(cuassay, cuassay.cwd / "root" / "usr")
    assert_complete(cuassay)
