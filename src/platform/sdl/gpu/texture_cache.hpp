#pragma once

#include "batch.hpp"

#include <unordered_map>
#include <vector>

namespace tw::detail {

/// Where an image is on the GPU. The texture is null if it could not be put there.
struct TexturePlace {
    SDL_Texture* texture = nullptr;
    Vec2i corner;

    /// The texture coordinates of a point of the image.
    [[nodiscard]] Vec2f coordinates(Vec2 point) const {
        return Vec2{(corner.x + point.x) / texture->w, (corner.y + point.y) / texture->h}.as<float>();
    }
};

/// Keeps images on the GPU: small ones packed into a few large pages, so that they batch together.
class TextureCache {
public:
    TextureCache(GpuContext& context, Batch& batch);

    /// Lets go of the images that no longer exist.
    void begin_frame();
    /// Destroys every texture.
    void clear();

    /// Uploads `image` if it is new or has changed. With `alone`, it fills its texture, as wrapping needs.
    [[nodiscard]] TexturePlace find(const Image& image, bool alone = false);
    /// A white texel; if it can be, in the texture that is being batched.
    [[nodiscard]] TexturePlace white();

private:
    struct Shelf {
        int top = 0;
        int height = 0;
        int used = 0;
    };

    struct Page {
        GpuTexture texture;
        std::vector<Shelf> shelves;
        std::uint64_t last_frame = 0;
    };

    struct Entry {
        /// Holding this keeps another image from getting the same identity.
        std::weak_ptr<const void> image;
        TexturePlace place;
        std::optional<std::uint64_t> revision;
        GpuTexture own_texture;
        std::size_t page = 0;  ///< If it has no texture of its own.
    };

    using Entries = std::unordered_map<const void*, Entry>;

    [[nodiscard]] Entry make_entry(Vec2i size, bool alone);
    [[nodiscard]] std::optional<Vec2i> pack(Page& page, Vec2i size) const;
    /// A page with nothing on it but its white texel: one that has fallen out of use, or a new one.
    [[nodiscard]] std::optional<std::size_t> empty_page();

    GpuContext& context_;
    Batch& batch_;
    int page_side_;
    std::uint64_t frame_ = 0;
    std::vector<Page> pages_;
    Entries packed_;
    Entries alone_;
};

}  // namespace tw::detail
