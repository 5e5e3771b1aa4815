#include "texture_cache.hpp"

namespace tw::detail {
namespace {

constexpr int best_page_side = 2048;
/// A page that no frame has shown for this long is given to other images.
constexpr std::uint64_t frames_until_idle = 120;
/// With this many pages, one that this frame has not shown is as good as idle.
constexpr std::size_t pages_until_thrifty = 8;
constexpr Pixel white_pixel = ~Pixel{0};

int largest_texture_side(SDL_Renderer* host) {
    const Sint64 side =
        SDL_GetNumberProperty(SDL_GetRendererProperties(host), SDL_PROP_RENDERER_MAX_TEXTURE_SIZE_NUMBER, 0);
    return side > 0 ? static_cast<int>(side) : best_page_side;
}

}  // namespace

TextureCache::TextureCache(GpuContext& context, Batch& batch)
    : context_(context),
      batch_(batch),
      page_side_(std::min(best_page_side, largest_texture_side(context.host))) {}

void TextureCache::begin_frame() {
    ++frame_;
    const auto is_gone = [](const Entries::value_type& entry) { return entry.second.image.expired(); };
    std::erase_if(alone_, is_gone);
    if (frame_ % frames_until_idle == 0) std::erase_if(packed_, is_gone);
}

void TextureCache::clear() {
    batch_.reset();
    packed_.clear();
    alone_.clear();
    pages_.clear();
}

TexturePlace TextureCache::find(const Image& image, bool alone) {
    alone = alone || std::max(image.width(), image.height()) > page_side_ / 2;
    Entries& entries = alone ? alone_ : packed_;
    auto found = entries.find(image.identity().get());
    if (found == entries.end()) {
        Entry made = make_entry(image.size(), alone);
        if (!made.place.texture) return {};
        made.image = image.identity();
        found = entries.emplace(image.identity().get(), std::move(made)).first;
    }

    Entry& entry = found->second;
    if (!alone) pages_[entry.page].last_frame = frame_;
    if (entry.revision != image.revision()) {
        // What is waiting to be drawn may show the old pixels.
        if (entry.revision) batch_.flush();
        context_.upload(entry.place.texture, entry.place.corner, image.view());
        entry.revision = image.revision();
    }
    return entry.place;
}

TexturePlace TextureCache::white() {
    for (const Page& page : pages_) {
        if (page.texture.get() == batch_.state().texture) return {page.texture.get(), {}};
    }
    if (pages_.empty() && !empty_page()) return {};
    return {pages_.front().texture.get(), {}};
}

TextureCache::Entry TextureCache::make_entry(Vec2i size, bool alone) {
    if (alone) {
        GpuTexture texture = context_.make_texture(size, SDL_TEXTUREACCESS_STATIC);
        return {.place = {texture.get(), {}}, .own_texture = std::move(texture)};
    }
    const auto entry_on = [&](std::size_t page) -> Entry {
        const std::optional<Vec2i> corner = pack(pages_[page], size);
        if (!corner) return {};
        return {.place = {pages_[page].texture.get(), *corner}, .page = page};
    };
    for (std::size_t page = 0; page < pages_.size(); ++page) {
        if (Entry entry = entry_on(page); entry.place.texture) return entry;
    }
    const std::optional<std::size_t> page = empty_page();
    return page ? entry_on(*page) : Entry{};
}

std::optional<Vec2i> TextureCache::pack(Page& page, Vec2i size) const {
    const auto suits = [&](const Shelf& shelf) {
        return size.y <= shelf.height && size.y * 2 > shelf.height && shelf.used + size.x <= page_side_;
    };
    auto shelf = std::ranges::find_if(page.shelves, suits);
    if (shelf == page.shelves.end()) {
        const int top = page.shelves.back().top + page.shelves.back().height;
        if (top + size.y > page_side_) return std::nullopt;
        shelf = page.shelves.insert(shelf, {top, size.y, 0});
    }
    return Vec2i{std::exchange(shelf->used, shelf->used + size.x), shelf->top};
}

std::optional<std::size_t> TextureCache::empty_page() {
    const std::uint64_t idle = pages_.size() < pages_until_thrifty ? frames_until_idle : 1;
    auto page = std::ranges::min_element(pages_, {}, &Page::last_frame);
    if (page == pages_.end() || frame_ - page->last_frame <= idle) {
        GpuTexture texture = context_.make_texture({page_side_, page_side_}, SDL_TEXTUREACCESS_STATIC);
        if (!texture) return std::nullopt;
        context_.upload(texture.get(), {}, {&white_pixel, 1, 1, 1});
        page = pages_.insert(pages_.end(), Page{std::move(texture)});
    }
    const auto number = static_cast<std::size_t>(page - pages_.begin());
    std::erase_if(packed_, [&](const Entries::value_type& entry) { return entry.second.page == number; });
    page->shelves = {{0, 1, 1}};
    page->last_frame = frame_;
    return number;
}

}  // namespace tw::detail
