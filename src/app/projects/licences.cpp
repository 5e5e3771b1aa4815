// Finds the licence of the package that a file came from, in a conda environment or in Debian's database.
#include <tickwork/assets/file.hpp>
#include <tickwork/assets/json.hpp>

#include <map>
#include <set>

#include "projects.hpp"
#include "shell.hpp"

namespace tw::detail {
namespace {

namespace fs = std::filesystem;

std::string text_of(const Value& value) {
    return value.text() ? *value.text() : std::string();
}

struct Package {
    std::string name;
    /// A file or a folder of them.
    fs::path licence;
    /// What its metadata says, for when that is gone.
    std::string summary;
};

/// The packages of the conda environments that it has been asked about.
class CondaPackages {
public:
    Result<const Package*> owner_of(const fs::path& file) {
        for (fs::path prefix = file.parent_path(); prefix.has_relative_path();
             prefix = prefix.parent_path()) {
            if (!is_directory(prefix / "conda-meta")) continue;
            if (prefixes_.insert(prefix).second) TW_TRY(read(prefix));
            const auto found = owners_.find(file.string());
            return found == owners_.end() ? nullptr : found->second.get();
        }
        return nullptr;
    }

private:
    Result<> read(const fs::path& prefix) {
        for (const fs::path& path : fs::directory_iterator(prefix / "conda-meta")) {
            if (path.extension() != ".json") continue;
            TW_LET(text, read_file(path));
            TW_LET(record, parse_json(text, {.file = path.native()}));
            const auto package = std::make_shared<Package>(
                text_of(record["name"]), fs::path(text_of(record["extracted_package_dir"])) / "info/licenses",
                std::format("{} {} is under the licence {}.\n", text_of(record["name"]),
                            text_of(record["version"]), text_of(record["license"])));
            for (const Value& file : record["files"].items())
                owners_[(prefix / text_of(file)).string()] = package;
        }
        return {};
    }

    std::set<fs::path> prefixes_;
    std::map<std::string, std::shared_ptr<Package>> owners_;
};

std::optional<Package> debian_owner_of(const fs::path& file) {
    // The database may know a file of /usr/lib by its older name in /lib.
    const std::string path = file.string();
    const std::string pattern =
        path.starts_with("/usr/lib/") ? "*" + path.substr(std::size("/usr") - 1) : path;
    const ProgramOutput found = run_program({"dpkg-query", "--search", pattern}, true);
    if (!found.succeeded || found.lines.empty()) return std::nullopt;
    const std::string name = found.lines.front().substr(0, found.lines.front().find_first_of(":,"));
    return Package{name, fs::path("/usr/share/doc") / name / "copyright",
                   "From Debian's package " + name + ".\n"};
}

Result<> write_licence(const Package& package, const fs::path& folder) {
    const fs::path into = folder / package.name;
    if (!create_directories(into)) return {};
    if (exists(package.licence)) copy(package.licence, into, fs::copy_options::recursive);
    return write_file(into / "PACKAGE.txt", package.summary);
}

}  // namespace

Result<std::vector<fs::path>> gather_licences(std::span<const fs::path> files, const fs::path& folder) {
    CondaPackages conda;
    std::vector<fs::path> unknown;
    for (const fs::path& named : files) {
        const fs::path file = weakly_canonical(named);
        TW_LET(in_conda, conda.owner_of(file));
        const std::optional<Package> package = in_conda != nullptr ? *in_conda : debian_owner_of(file);
        if (package) {
            TW_TRY(write_licence(*package, folder));
        } else {
            unknown.push_back(file);
        }
    }
    return unknown;
}

}  // namespace tw::detail
