#pragma once

#include <tickwork/assets/assets.hpp>
#include <tickwork/assets/image_file.hpp>

#include <chrono>

#include "support/results.hpp"
#include "support/scratch.hpp"

namespace tw::test {

/// An opaque image whose pixel at (x, y) is red x, green y and the given blue.
inline Image gradient(Vec2i size, std::uint8_t blue = 0) {
    Image image(size);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            image.row(y)[x] = premultiply({static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(y), blue});
        }
    }
    return image;
}

/// A game's folder that starts as a copy of the fixtures, with the `sheet.png` that they use.
class Folder : public Scratch {
public:
    static constexpr Vec2i sheet_size{32, 18};

    Folder() {
        std::filesystem::copy("tests/assets/fixtures", path(), std::filesystem::copy_options::recursive);
        write("sheet.png", must(encode_png(gradient(sheet_size).view())));
    }

    /// Writes a file with a later time than before, however coarse the file system's clock.
    void save(const std::string& name, std::string_view content) {
        const auto file = write(name, content);
        std::filesystem::last_write_time(
            file, std::filesystem::last_write_time(file) + std::chrono::seconds(++saves_));
    }

    /// Replaces the first `from` in a file.
    void edit(const std::string& name, std::string_view from, std::string_view to) {
        std::string content = read(name);
        save(name, content.replace(content.find(from), from.size(), to));
    }

    Assets assets{path()};

private:
    int saves_ = 0;
};

}  // namespace tw::test
