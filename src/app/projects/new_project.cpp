#include <tickwork/assets/file.hpp>
#include <tickwork/core/value.hpp>

#include <array>

#include "projects.hpp"
#include "shell.hpp"

namespace tw::detail {
namespace {

namespace fs = std::filesystem;

/// How a project's README runs and tests it.
struct Usage {
    std::string_view play;
    std::string_view check;
    std::string_view test;
};

Usage usage_in(std::string_view language) {
    if (language == "cpp") {
        return {"cmake -B build && cmake --build build && build/game", "build/game --check",
                "ctest --test-dir build"};
    }
    if (language == "python") {
        return {"python main.py", "python main.py --check",
                "python main.py --headless --replay win.replay --expect scene=won"};
    }
    return {"tickwork run .", "tickwork check .",
            "tickwork run . --headless --replay win.replay --expect scene=won"};
}

void replace_all(std::string& text, std::string_view mark, std::string_view with) {
    for (std::size_t at = text.find(mark); at != std::string::npos; at = text.find(mark, at + with.size()))
        text.replace(at, mark.size(), with);
}

std::string filled_in(const TemplateFile& file, std::string_view language, const std::string& title) {
    std::string text(file.bytes);
    if (file.path == "game.json") replace_all(text, R"("@TITLE@")", to_string(Value(title)));
    if (file.path == "README.md") {
        const Usage usage = usage_in(language);
        replace_all(text, "@PLAY@", usage.play);
        replace_all(text, "@CHECK@", usage.check);
        replace_all(text, "@TEST@", usage.test);
    }
    return text;
}

std::string first_command(const fs::path& folder, std::string_view language, const CommandHost& host) {
    const auto line = [](std::vector<std::string> words, const std::vector<std::string>& more) {
        words.insert(words.end(), more.begin(), more.end());
        return shell_line(words);
    };
    if (language == "data") return line(host.tickwork, {"run", folder.string()});
    if (language == "python") return line(host.python, {(folder / "main.py").string()});
    const fs::path build = folder / "build";
    return std::format(
        "{} && {} && {}",
        line(host.cmake, {"-S", folder.string(), "-B", build.string(), "-DCMAKE_BUILD_TYPE=Release"}),
        line({host.cmake.front()}, {"--build", build.string()}), line({(build / "game").string()}, {}));
}

}  // namespace

std::span<const TemplateFile> template_files() {
    using namespace std::string_view_literals;
    static constexpr auto files = std::to_array<TemplateFile>({
#include "template_files.inc"
    });
    return files;
}

Result<> make_folder(const fs::path& folder, FunctionRef<Result<>()> fill) {
    const auto attempt = [&](FunctionRef<Result<>()> work) -> Result<> {
        try {
            return work();
        } catch (const fs::filesystem_error& error) {
            return fail(
                make_error(ErrorCode::io, "{}", error.code().message()).at("{}", error.path1().string()));
        }
    };
    bool made = false;
    TW_TRY(attempt([&]() -> Result<> {
        if (exists(folder) && !(is_directory(folder) && is_empty(folder))) {
            return fail(make_error(ErrorCode::io, "it exists already; name a new or empty folder")
                            .at("{}", folder.string()));
        }
        made = create_directories(folder);
        return {};
    }));
    Result<> filled = attempt(fill);
    if (!filled) {
        std::error_code ignored;
        for (const fs::path& each : std::vector<fs::path>(fs::directory_iterator(folder, ignored), {}))
            remove_all(each, ignored);
        if (made) remove(folder, ignored);
    }
    return filled;
}

Result<std::string> new_project(const fs::path& folder, std::string_view language, const CommandHost& host) {
    const auto fill = [&]() -> Result<> {
        const std::string title = canonical(folder).filename().string();
        // A later group's file replaces an earlier one's.
        for (const TemplateFile& file : template_files()) {
            if (file.group != "data" && file.group != language &&
                (file.group != "code" || language == "data"))
                continue;
            create_directories((folder / file.path).parent_path());
            TW_TRY(write_file(folder / file.path, filled_in(file, language, title)));
        }
        return {};
    };
    TW_TRY(make_folder(folder, fill));
    return first_command(canonical(folder), language, host);
}

}  // namespace tw::detail
