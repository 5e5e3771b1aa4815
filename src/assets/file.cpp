// The engine's only system calls outside the standard library, which can neither flush a file to disk nor
// tell one file from another.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <tickwork/assets/file.hpp>
#include <tickwork/core/hasher.hpp>
#include <tickwork/core/problems.hpp>

#include <cerrno>
#include <system_error>
#include <vector>

namespace tw {
namespace {

namespace fs = std::filesystem;

class Descriptor {
public:
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() {
        if (is_open()) ::close(number_);
    }

    [[nodiscard]] bool is_open() const { return number_ >= 0; }
    [[nodiscard]] int get() const { return number_; }

private:
    int number_;
};

fs::path folder_of(const fs::path& path) {
    return path.has_parent_path() ? path.parent_path() : ".";
}

std::string nearest_file(const fs::path& path) {
    constexpr std::size_t most_compared = 1000;
    std::vector<std::string> names;
    std::error_code error;
    for (fs::directory_iterator entry(folder_of(path), error), end;
         !error && entry != end && names.size() < most_compared; entry.increment(error)) {
        names.push_back(entry->path().filename().string());
    }
    std::ranges::sort(names);
    return did_you_mean(path.filename().string(), names);
}

std::unexpected<Error> system_failure(std::string_view verb, const fs::path& path) {
    const std::string cause = std::generic_category().message(errno);
    return fail(ErrorCode::io, "cannot {} '{}': {}", verb, path.string(), cause);
}

bool write_all(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) bytes.remove_prefix(written);
    }
    return true;
}

/// Makes a new file beside `target`, under a name that no other writer has.
int open_temporary(const fs::path& target, fs::path& temporary) {
    constexpr mode_t usual_mode = 0666;
    for (int attempt = 0;; ++attempt) {
        temporary = folder_of(target) / std::format(".tickwork-{}-{}.tmp", ::getpid(), attempt);
        const int number = ::open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, usual_mode);
        if (number >= 0 || errno != EEXIST) return number;
    }
}

Result<> check_path(const fs::path& path) {
    if (path.empty()) return fail(ErrorCode::invalid_argument, "a file's name cannot be empty");
    if (path.native().contains('\0'))
        return fail(ErrorCode::invalid_argument, "a file's name has a zero byte");
    return {};
}

}  // namespace

Result<std::string> read_file(const fs::path& path, std::size_t limit) {
    TW_TRY(check_path(path));
    // Without O_NONBLOCK, opening a pipe would wait for a writer.
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    if (!file.is_open() && errno == ENOENT) {
        return fail(ErrorCode::not_found, "there is no file '{}'{}", path.string(), nearest_file(path));
    }
    struct stat status{};
    if (!file.is_open() || ::fstat(file.get(), &status) != 0) return system_failure("read", path);
    if (!S_ISREG(status.st_mode)) {
        return fail(ErrorCode::io, "cannot read '{}': it is {}", path.string(),
                    S_ISDIR(status.st_mode) ? "a folder" : "not a regular file");
    }
    const auto size = static_cast<std::size_t>(status.st_size);
    if (size > limit) {
        return fail(ErrorCode::limit, "'{}' has {} bytes, past the limit of {}", path.string(), size, limit);
    }

    std::string bytes;
    bool failed = false;
    bytes.resize_and_overwrite(size, [&](char* data, std::size_t) {
        std::size_t filled = 0;
        while (filled < size && !failed) {
            const ssize_t count = ::read(file.get(), data + filled, size - filled);
            if (count == 0) break;
            if (count > 0) filled += count;
            failed = count < 0 && errno != EINTR;
        }
        return filled;
    });
    if (failed) return system_failure("read", path);
    return bytes;
}

Result<> write_file(const fs::path& path, std::string_view bytes) {
    TW_TRY(check_path(path));
    struct stat old{};
    const bool exists = ::stat(path.c_str(), &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        // A device or a pipe must be written to, not replaced.
        const Descriptor stream(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
        if (!stream.is_open() || !write_all(stream.get(), bytes)) return system_failure("write", path);
        return {};
    }

    // Replacing a link would leave the file that it leads to as it was.
    std::error_code error;
    const fs::path target = exists ? fs::canonical(path, error) : path;
    fs::path temporary;
    const Descriptor file(open_temporary(target, temporary));
    if (!file.is_open()) return system_failure("write", path);
    if (exists) ::fchmod(file.get(), old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
    if (!write_all(file.get(), bytes) || ::fsync(file.get()) != 0 ||
        ::rename(temporary.c_str(), target.c_str()) != 0) {
        auto failure = system_failure("write", path);
        ::unlink(temporary.c_str());
        return failure;
    }
    const Descriptor folder(::open(folder_of(target).c_str(), O_RDONLY | O_CLOEXEC));
    if (folder.is_open()) ::fsync(folder.get());
    return {};
}

std::uint64_t file_version(const fs::path& path) {
    struct stat status{};
    if (::stat(path.c_str(), &status) != 0) return 0;
    Hasher hasher;
    hasher.add(status.st_dev);
    hasher.add(status.st_ino);
    hasher.add(status.st_size);
#ifdef __APPLE__
    const timespec& saved = status.st_mtimespec;
#else
    const timespec& saved = status.st_mtim;
#endif
    hasher.add(saved.tv_sec);
    hasher.add(saved.tv_nsec);
    return hasher.digest();
}

}  // namespace tw
