import os
import re
import shlex
import shutil
import tarfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from conftest import BUILD, COMPILER, SOURCE, WINS, attempt, run


def test_a_new_game_passes_its_test_against_the_installed_package(cpp_game, prefix):
    assert "100% tests passed" in run("ctest", "--test-dir", cpp_game / "build")
    assert str(prefix) in run("ldd", cpp_game / "build/game")


def test_pkg_config_is_enough_to_build_with(libraries, tmp_path):
    search = os.pathsep.join([str(libraries / "pkgconfig"), os.environ.get("PKG_CONFIG_PATH", "")])

    def ask(*options):
        return run("pkg-config", *options, "tickwork", env={**os.environ, "PKG_CONFIG_PATH": search})

    (tmp_path / "main.cpp").write_text("""
        #include <tickwork/core/version.hpp>
        #include <cstdio>
        int main() {
            std::printf("%s %d.%d.%d", tw::version().c_str(),
                        TICKWORK_VERSION_MAJOR, TICKWORK_VERSION_MINOR, TICKWORK_VERSION_PATCH);
        }""")
    flags = shlex.split(ask("--cflags", "--libs"))
    run(COMPILER, "main.cpp", *flags, f"-Wl,-rpath,{libraries}", cwd=tmp_path)
    assert run(tmp_path / "a.out").split() == 2 * ask("--modversion").split()
    assert {"libpng", "freetype2", "sndfile"} <= set(ask("--print-requires-private").split())


def test_the_library_is_versioned_and_exports_only_what_the_headers_declare(prefix, libraries):
    library = libraries / "libtickwork.so"
    major, minor, _ = run(prefix / "bin/tickwork", "--version").split()[1].split(".")
    assert f"[libtickwork.so.{major}.{minor}]" in run("readelf", "--dynamic", library)

    headers = "".join(path.read_text() for path in prefix.glob("include/**/*.hpp"))
    declared = set(re.findall(r"\w+", headers))
    symbols = run("nm", "--dynamic", "--defined-only", "--format=just-symbols", library).split()
    assert len(symbols) > 500
    for symbol in symbols:
        scope = re.match(r"_Z(?:T[ISV])?N[KO]?2tw(\d*)", symbol)
        assert scope, symbol
        name = symbol[scope.end() : scope.end() + int(scope[1])] if scope[1] else "operator"
        assert name in declared - {"detail"}, symbol


def test_no_program_seeks_libraries_in_the_current_folder(prefix, libraries):
    for binary in (prefix / "bin/tickwork", libraries / "libtickwork.so", BUILD / "bin/tickwork"):
        paths = re.search(r"R(?:UN)?PATH.*\[(.*)\]", run("readelf", "--dynamic", binary))[1]
        assert all(path.startswith(("/", "$ORIGIN")) for path in paths.split(":"))


def test_the_installed_command_has_its_demo(prefix, tmp_path):
    assert "ticks=2 " in run(prefix / "bin/tickwork", "demo", "--headless", "--ticks", "2", cwd=tmp_path)


def test_cpack_makes_an_archive_of_the_installation(tmp_path):
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", tmp_path)
    with tarfile.open(next(tmp_path.glob("tickwork-*.tar.gz"))) as archive:
        names = {name.rpartition("/")[2] for name in archive.getnames()}
    assert {"libtickwork.so", "tickwork-config.cmake", "tickwork.pc", "tickwork.hpp", "LICENSE"} <= names


def test_configuring_names_every_missing_library_at_once(tmp_path):
    hidden = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ("hwy", "pugixml", "SDL3")]
    done = attempt("cmake", "-S", SOURCE, "-B", tmp_path, "-GNinja", *hidden)
    assert done.returncode != 0
    assert "hwy, pugixml, SDL3" in " ".join(done.stderr.split())


@pytest.mark.slow
def test_every_public_header_compiles_alone(prefix):
    def compile_alone(header):
        run(
            COMPILER,
            "-std=c++23",
            "-fsyntax-only",
            f"-I{prefix}/include",
            "-include",
            header,
            "-xc++",
            os.devnull,
        )

    headers = list(prefix.glob("include/**/*.hpp"))
    assert len(headers) > 100
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(compile_alone, headers))


@pytest.mark.slow
def test_fetch_content_builds_a_game_with_clang_and_without_sdl(prefix, tmp_path):
    engine, game, build = tmp_path / "engine", tmp_path / "game", tmp_path / "build"
    for name in run("git", "ls-files", "-zco", "--exclude-standard", cwd=SOURCE).split("\0"):
        if (SOURCE / name).is_file():
            (engine / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(SOURCE / name, engine / name)
    git = ("git", "-C", engine, "-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for words in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "Copy"]):
        run(*git, *words)

    run(prefix / "bin/tickwork", "new", game, "--lang", "cpp")
    fetch = f"""
        find_package(ZLIB REQUIRED)
        set(CMAKE_DISABLE_FIND_PACKAGE_ZLIB ON)  # So only the host's target can serve.
        include(FetchContent)
        FetchContent_Declare(tickwork GIT_REPOSITORY {engine.as_uri()} GIT_TAG main)
        FetchContent_MakeAvailable(tickwork)
        if(NOT TARGET"""
    lists = game / "CMakeLists.txt"
    lists.write_text(lists.read_text().replace("if(NOT TARGET", fetch))
    options = ("-DCMAKE_CXX_COMPILER=clang++", "-DTICKWORK_SDL=OFF", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
    run("cmake", "-S", game, "-B", build, "-GNinja", *options)
    run("cmake", "--build", build, "--parallel", str(os.cpu_count()))

    assert "Total Tests: 1\n" in run("ctest", "--test-dir", build, "--show-only")
    assert not re.search(r" -W(all|error|shadow)|/tests/", (build / "compile_commands.json").read_text())
    assert "SDL" not in run("ldd", build / "game")
    # Another compiler, with no optimisation, ends on the same hash.
    run(prefix / "bin/tickwork", "new", tmp_path / "data")
    ours = run(prefix / "bin/tickwork", "run", ".", *WINS, cwd=tmp_path / "data")
    assert run(next(build.glob("**/cli/tickwork")), "run", ".", *WINS, cwd=tmp_path / "data") == ours
    assert "100% tests passed" in run("ctest", "--test-dir", build)
