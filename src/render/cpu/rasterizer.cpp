#include "rasterizer.hpp"

#include "canvas_access.hpp"

namespace tw::detail {
namespace {

/// A band of more pixels than this would not stay in a core's second-level cache.
constexpr int band_pixels = 64 * 1024;
constexpr int min_band_rows = 16;
/// Less work than this is done before another thread has woken.
constexpr std::int64_t least_pixels_to_share = 200'000;
constexpr int bits_per_word = 64;

constexpr int divide_up(int value, int divisor) {
    return (value + divisor - 1) / divisor;
}

std::ptrdiff_t coverage_stride(Vec2i size) {
    return size.y + guard_pixels;
}

std::size_t coverage_words(Vec2i size) {
    return (size.x / ImageMasks::strip_width + 2) * coverage_stride(size);
}

/// True if the pass's sprites hide enough of each other that finding their hidden rows pays.
bool is_crowded(const DrawPass& pass) {
    constexpr float least_depth = 0.75F;
    float missing = least_depth * static_cast<float>(pass.size.x) * static_cast<float>(pass.size.y);
    for (const DrawCommand& command : pass.commands) {
        const PixelBox box = command.box;
        if (command.kind != DrawKind::copy || !command.image->masks() || box.height() > max_band_rows)
            continue;
        missing -= static_cast<float>(box.width() * box.height()) * command.image->masks()->solid_share();
        if (missing <= 0) return true;
    }
    return false;
}

/// The bits of a pixel that may change. Alpha always may, so that the pixel stays premultiplied.
Pixel writable_bits(ColorChannels channels) {
    return premultiply({channels.red ? std::uint8_t{255} : std::uint8_t{0},
                        channels.green ? std::uint8_t{255} : std::uint8_t{0},
                        channels.blue ? std::uint8_t{255} : std::uint8_t{0}});
}

void copy_band(const Band& from, const Band& to, Pixel bits = ~Pixel{0}) {
    const int width = from.width;
    for (int y = from.top; y < from.bottom; ++y) {
        const Pixel* source = from.at(0, y);
        Pixel* destination = to.at(0, y);
        if (bits == ~Pixel{0}) {
            std::copy_n(source, width, destination);
        } else {
            for (int x = 0; x < width; ++x) destination[x] = (source[x] & bits) | (destination[x] & ~bits);
        }
    }
}

}  // namespace

Result<> Rasterizer::start_threads(int threads) {
    scratch_.resize(threads);
    return workers_.start(threads - 1);
}

void Rasterizer::reserve(const DrawLimits& limits) {
    for (BandScratch& scratch : scratch_) {
        if (limits.max_commands > max_commands_) {
            scratch.indices = std::make_unique_for_overwrite<std::uint32_t[]>(limits.max_commands);
        }
        scratch.scanner.reserve(limits);
    }
    max_commands_ = std::max(max_commands_, limits.max_commands);
    shown_rows_.reserve(max_commands_);
}

void Rasterizer::reserve(Vec2i size) {
    const int rows = band_rows(size);
    bins_.reserve(static_cast<std::size_t>(divide_up(size.y, rows)) *
                  divide_up(max_commands_, bits_per_word));
    coverage_.reserve(coverage_words(size));
    for (BandScratch& scratch : scratch_) scratch.pixels.resize({size.x, rows});
}

int Rasterizer::band_rows(Vec2i size) const {
    const int most_rows = std::clamp(band_pixels / size.x, min_band_rows, max_band_rows);
    // With many bands to a thread, none waits long for the last.
    constexpr int bands_per_thread = 8;
    const int least_bands = workers_.size() > 1 ? workers_.size() * bands_per_thread : 1;
    const int bands = std::max(least_bands, divide_up(size.y, most_rows));
    return std::max(min_band_rows, divide_up(size.y, bands));
}

void Rasterizer::draw_on_frame(const DrawFrame& frame, const DrawPass& pass, const GuardedPixels& target) {
    if (pass.commands.empty() && !pass.clear) return;
    draw(frame, pass, {target.row(0), target.stride(), pass.size.x, 0, pass.size.y}, true);
}

void Rasterizer::draw_on_canvas(const DrawFrame& frame, const DrawPass& pass) {
    if (pass.commands.empty() && !pass.clear) return;
    draw(frame, pass, {CanvasAccess::pixels(*pass.canvas), pass.size.x, pass.size.x, 0, pass.size.y}, false);
}

void Rasterizer::find_shown_rows(const DrawPass& pass) {
    shown_rows_.assign(pass.commands.size(), ~RowSet{0});
    if (!is_crowded(pass)) return;
    coverage_.assign(coverage_words(pass.size), 0);
    kernels_.find_shown_rows(pass.commands, {coverage_.data(), coverage_stride(pass.size)}, shown_rows_);
}

std::int64_t Rasterizer::bin(std::span<const DrawCommand> commands, int band_rows, int bands) {
    const std::size_t words = divide_up(static_cast<int>(commands.size()), bits_per_word);
    bins_.assign(bands * words, 0);
    // Multiplying by this and shifting divides any row number exactly.
    const std::uint64_t per_row = (std::uint64_t{1} << 32) / band_rows + 1;

    std::int64_t pixels = 0;
    for (std::size_t index = 0; index < commands.size(); ++index) {
        const PixelBox box = commands[index].box;
        const std::size_t first = box.top * per_row >> 32;
        const std::size_t last = (box.bottom - 1) * per_row >> 32;
        std::uint64_t* word = &bins_[index / bits_per_word];
        const std::uint64_t bit = std::uint64_t{shown_rows_[index] != 0} << index % bits_per_word;
        // Most commands reach one band or two, which no branch could predict.
        word[first * words] |= bit;
        word[last * words] |= bit;
        for (std::size_t band = first + 1; band < last; ++band) word[band * words] |= bit;
        pixels += box.width() * box.height();
    }
    return pixels;
}

void Rasterizer::draw(const DrawFrame& frame, const DrawPass& pass, const Band& whole, bool guarded) {
    reserve(pass.size);
    const int rows = band_rows(pass.size);
    const int bands = divide_up(pass.size.y, rows);
    find_shown_rows(pass);
    const std::int64_t pixels = bin(pass.commands, rows, bands);
    const std::size_t words = bins_.size() / bands;
    const Pixel writable = writable_bits(pass.channels);

    const auto draw_band = [&](int number, int worker) {
        BandScratch& scratch = scratch_[worker];
        const int top = number * rows;
        const Band band{whole.at(0, top), whole.stride, whole.width, top, std::min(top + rows, whole.bottom)};
        const BandCommands commands{pass.commands, std::span(bins_).subspan(number * words, words),
                                    shown_rows_};
        if (guarded && pass.channels == ColorChannels{}) {
            kernels_.paint_band(frame, commands, pass.clear, band, scratch);
            return;
        }
        const Band stand_in{scratch.pixels.row(0), scratch.pixels.stride(), band.width, band.top,
                            band.bottom};
        if (!pass.clear) copy_band(band, stand_in);
        kernels_.paint_band(frame, commands, pass.clear, stand_in, scratch);
        copy_band(stand_in, band, writable);
    };
    if (workers_.size() > 1 && pixels >= least_pixels_to_share) {
        workers_.run(bands, draw_band);
    } else {
        for (int number = 0; number < bands; ++number) draw_band(number, 0);
    }
}

}  // namespace tw::detail
