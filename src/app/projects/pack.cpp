// A pack holds `play`, a shell script; the game's files in `game`; its program in `bin` or an interpreter in
// `python`; every shared library but the C library in `lib`; and `licences`.
#include <tickwork/assets/file.hpp>

#include <algorithm>
#include <iostream>
#include <map>

#include "projects.hpp"
#include "shell.hpp"

namespace tw::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view own_licence = "licences/tickwork/LICENSE";

std::unexpected<Error> refuse(const fs::path& path, std::string_view cause) {
    return fail(Error(ErrorCode::invalid_argument, cause).at("{}", path.string()));
}

/// The parts of glibc, which only work with the loader of the machine that they are on.
bool is_c_library(std::string_view name) {
    constexpr std::array<std::string_view, 9> stems{"libc.",       "libm.",    "libdl.",
                                                    "libpthread.", "librt.",   "libutil.",
                                                    "libresolv.",  "libmvec.", "ld-linux"};
    return std::ranges::any_of(stems, [&](std::string_view stem) { return name.starts_with(stem); });
}

/// False for what is hidden, built, installed or packed, and for C++ sources.
bool belongs_to_game(const fs::path& path) {
    constexpr std::array<std::string_view, 7> sources{".cpp", ".hpp",   ".cc",           ".h",
                                                      ".c",   ".cmake", ".tiled-session"};
    const std::string name = path.filename().string();
    if (name.starts_with('.') || name == "CMakeLists.txt" || name == "__pycache__") return false;
    if (!is_directory(path))
        return is_regular_file(path) && !std::ranges::contains(sources, path.extension().string());
    return !exists(path / "CMakeCache.txt") && !exists(path / "pyvenv.cfg") && !exists(path / "conda-meta") &&
           !exists(path / own_licence);
}

class Packer {
public:
    Packer(fs::path game, fs::path output, const CommandHost& host)
        : game_(std::move(game)), output_(std::move(output)), host_(host) {}

    /// `program` is empty for a game with no code.
    Result<> pack(const fs::path& program) {
        // This comes first: it marks the folder as a pack, which is never copied into another.
        create_directories((output_ / own_licence).parent_path());
        const auto files = template_files();
        TW_TRY(write_file(output_ / own_licence,
                          std::ranges::find(files, "licence", &TemplateFile::group)->bytes));
        copy_game(game_, output_ / "game");

        TW_LET(command, add_program(program));
        TW_TRY(add_libraries());
        TW_TRY(add_licences());
        TW_TRY(write_launcher(command));
        if (run_program({(output_ / "play").string(), "--check"}).succeeded) return {};
        return refuse(game_, "the game does not pass --check with only the files in its folder");
    }

private:
    static void copy_game(const fs::path& from, const fs::path& to) {
        create_directory(to);
        for (const fs::path& path : fs::directory_iterator(from)) {
            if (!belongs_to_game(path)) continue;
            if (is_directory(path)) {
                copy_game(path, to / path.filename());
            } else {
                copy_file(path, to / path.filename());
            }
        }
    }

    void add_file(const fs::path& from, const fs::path& to) const {
        create_directories((output_ / to).parent_path());
        copy_file(from, output_ / to, fs::copy_options::skip_existing);
    }

    /// Returns the launcher's command.
    Result<std::string> add_program(const fs::path& program) {
        if (program.extension() == ".py") {
            const fs::path script = program.lexically_relative(game_);
            if (*script.begin() == "..")
                return refuse(program, "the script must be inside the game's folder");
            TW_TRY(add_python(program));
            return std::format(R"("$here/python/bin/python" -sB {})", shell_word("./" + script.string()));
        }
        if (program.empty() && host_.executable.empty()) {
            TW_TRY(add_python({}));
            return R"("$here/python/bin/python" -sBP -m tickwork run .)";
        }
        const fs::path& executable = binaries_.emplace_back(program.empty() ? host_.executable : program);
        add_file(executable, "bin/game");
        return program.empty() ? R"("$here/bin/game" run .)" : R"("$here/bin/game")";
    }

    /// Only the interpreter knows what a script imports. `tickwork._packing` lists it.
    Result<> add_python(const fs::path& script) {
        std::vector<std::string> words = host_.python;
        words.insert(words.end(), {"-m", "tickwork._packing", game_.string()});
        if (!script.empty()) words.push_back(script.string());
        const ProgramOutput listed = run_program(words);
        if (!listed.succeeded)
            return refuse(script,
                          std::format("this failed, and is needed to pack it: {}", shell_line(words)));
        // Each file has three lines: what it is, where it is, and where it goes.
        for (std::size_t line = 0; line + 2 < listed.lines.size(); line += 3) {
            const std::string& kind = listed.lines[line];
            const fs::path from = listed.lines[line + 1];
            if (kind == "binary") binaries_.push_back(from);
            if (kind == "licensed") licensed_.push_back(from);
            add_file(from, listed.lines[line + 2]);
            placed_.push_back(canonical(from));
        }
        std::ranges::sort(placed_);
        return {};
    }

    Result<> add_libraries() {
        std::map<std::string, fs::path> libraries;
        for (const fs::path& binary : binaries_) {
            const ProgramOutput needs = run_program({"ldd", binary.string()}, true);
            if (!needs.succeeded && binary == binaries_.front())
                return refuse(binary, "it is not a program that ldd can list the libraries of");
            for (const std::string_view line : needs.lines) {
                // NAME => PATH (ADDRESS)
                constexpr std::string_view arrow = " => ";
                const std::size_t middle = line.find(arrow);
                if (middle == std::string_view::npos) continue;
                const std::string name(line.substr(1, middle - 1));
                const std::string_view rest = line.substr(middle + arrow.size());
                const fs::path path = rest.substr(0, rest.rfind(" (0x"));
                if (!is_c_library(name) && exists(path)) libraries.emplace(name, path);
            }
        }
        std::map<fs::path, std::string> names;
        for (const auto& [name, path] : libraries) {
            if (std::ranges::binary_search(placed_, canonical(path))) continue;
            // One file may go by several names, as BLAS does.
            if (const auto [first, is_new] = names.emplace(canonical(path), name); !is_new) {
                create_symlink(first->second, output_ / "lib" / name);
                continue;
            }
            add_file(path, fs::path("lib") / name);
            // The licences of these two are in the pack already.
            if (!name.starts_with("libtickwork") && !name.starts_with("libpython")) licensed_.push_back(path);
        }
        return {};
    }

    Result<> add_licences() {
        licensed_.insert(licensed_.end(), host_.compiled_in.begin(), host_.compiled_in.end());
        TW_LET(unknown, gather_licences(licensed_, output_ / "licences"));
        for (const fs::path& file : unknown)
            std::cerr << "Found no licence for " << file.string() << "; add it to the pack's licences.\n";
        return {};
    }

    [[nodiscard]] Result<> write_launcher(const std::string& command) const {
        constexpr std::string_view script = R"sh(#!/bin/sh
here=$(dirname "$(readlink -f "$0")")
export {}="$PWD"
# The libraries are named from the game's folder, since a list of paths cannot hold one with a colon.
export LD_LIBRARY_PATH="../lib${{LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}}"
export PYTHONPATH=../python/packages
unset PYTHONHOME
cd "$here/game" && exec {} "$@"
)sh";
        TW_TRY(write_file(output_ / "play", std::format(script, caller_folder_variable, command)));
        constexpr fs::perms runs = fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec;
        permissions(output_ / "play", runs, fs::perm_options::add);
        return {};
    }

    fs::path game_;
    fs::path output_;
    const CommandHost& host_;
    /// Programs and modules whose libraries are needed; the first is the program.
    std::vector<fs::path> binaries_;
    /// Files whose packages' licences are needed.
    std::vector<fs::path> licensed_;
    /// What the interpreter's packages brought along, sorted.
    std::vector<fs::path> placed_;
};

Result<fs::path> find_program(const fs::path& game, const fs::path& named) {
    if (!named.empty())
        return is_regular_file(named) ? canonical(named) : Result<fs::path>(refuse(named, "no such file"));
    for (const char* usual : {"main.py", "build/game"}) {
        if (is_regular_file(game / usual)) return game / usual;
    }
    if (exists(game / "CMakeLists.txt"))
        return refuse(game, "build the game as build/game, or name its executable with --program");
    if (!exists(game / "game.json"))
        return refuse(game,
                      "it has no game.json or main.py; name the game's executable or script with --program");
    return fs::path();
}

}  // namespace

Result<fs::path> pack_game(const PackRequest& request, const CommandHost& host) {
    if (!is_directory(request.game)) return refuse(request.game, "no such folder");
    const fs::path game = canonical(request.game);
    const fs::path output = absolute(request.output.empty() ? game / "pack" : request.output);
    TW_LET(program, find_program(game, request.program));
    TW_TRY(make_folder(output, [&] { return Packer(game, output, host).pack(program); }));
    return output / "play";
}

}  // namespace tw::detail
