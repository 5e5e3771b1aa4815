#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace tw::test {

/// A temporary folder that is removed with its content.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    /// Writes a file, making its folders, and returns its path.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view content) const;
    [[nodiscard]] std::string read(const std::filesystem::path& name) const;

private:
    std::filesystem::path path_;
};

}  // namespace tw::test
