#pragma once

#include <tickwork/assets/image.hpp>

#include <filesystem>
#include <memory>

namespace tw {

/// Writes a looping GIF frame by frame, in constant memory. Each frame stores only what changed, with a
/// palette of its own that is exact up to 255 colours. Transparent pixels show as black.
class GifWriter {
public:
    [[nodiscard]] static Result<GifWriter> open(const std::filesystem::path& path, Vec2i size);

    GifWriter(GifWriter&&) noexcept;
    GifWriter& operator=(GifWriter&&) noexcept;
    /// Finishes the file if `finish` was not called.
    ~GifWriter();

    /// Shows `frame` for `seconds`. Viewers slow down GIFs of over 50 frames a second, so frames that come
    /// faster are left out, and the speed is kept.
    [[nodiscard]] Result<> add(ImageView frame, double seconds);
    [[nodiscard]] Result<> finish();

private:
    class Encoder;
    explicit GifWriter(std::unique_ptr<Encoder> encoder);

    std::unique_ptr<Encoder> encoder_;
};

}  // namespace tw
