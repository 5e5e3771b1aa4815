#include <ft2build.h>
#include <tickwork/assets/file.hpp>
#include <tickwork/assets/font.hpp>
#include <tickwork/core/random.hpp>
#include <tickwork/render/cpu_renderer.hpp>
#include <tickwork/render/draw_commands.hpp>
#include <tickwork/render/draw_list.hpp>
#include FT_FREETYPE_H

#include "harness.hpp"

namespace tw::bench {
namespace {

constexpr int font_size = 16;
constexpr int line_length = 40;
/// Holds a line of letters of average width, with a third to spare.
constexpr Vec2i strip{448, 20};
constexpr int repeats = 100;

std::string random_words(Random& random, int length) {
    std::string text;
    for (int index = 0; index < length; ++index) {
        text += index % 7 == 6 ? ' ' : static_cast<char>(random.integer('a', 'z'));
    }
    return text;
}

Font load_font() {
    return must(Font::from_outlines(must(read_file(TICKWORK_BENCH_FONT))));
}

/// Draws a line of white text with FreeType alone, from a face that is already open and sized.
class FreshRaster {
public:
    FreshRaster() : bytes_(must(read_file(TICKWORK_BENCH_FONT))) {
        require(FT_Init_FreeType(&library_) == 0 &&
                    FT_New_Memory_Face(library_, reinterpret_cast<const FT_Byte*>(bytes_.data()),
                                       static_cast<FT_Long>(bytes_.size()), 0, &face_) == 0 &&
                    FT_Set_Pixel_Sizes(face_, 0, font_size) == 0,
                "FreeType could not open the font");
    }
    FreshRaster(const FreshRaster&) = delete;
    FreshRaster& operator=(const FreshRaster&) = delete;
    ~FreshRaster() { FT_Done_FreeType(library_); }

    void draw(std::string_view text, FT_Int32 hinting) {
        std::ranges::fill(pixels, 0);
        int pen = 2;
        for (const char character : text) {
            FT_Load_Char(face_, static_cast<FT_ULong>(character), FT_LOAD_RENDER | hinting);
            const FT_GlyphSlotRec& glyph = *face_->glyph;
            const int corner = (font_size - glyph.bitmap_top) * strip.x + pen + glyph.bitmap_left;
            for (unsigned y = 0; y < glyph.bitmap.rows; ++y) {
                for (unsigned x = 0; x < glyph.bitmap.width; ++x) {
                    pixels[corner + y * strip.x + x] |=
                        glyph.bitmap.buffer[y * glyph.bitmap.pitch + x] * 0x01010101U;
                }
            }
            pen += static_cast<int>(glyph.advance.x / 64);
        }
    }

    std::vector<Pixel> pixels = std::vector<Pixel>(std::size_t{strip.x} * strip.y);

private:
    std::string bytes_;
    FT_Library library_ = nullptr;
    FT_Face face_ = nullptr;
};

double total_ink(ImageView image) {
    double ink = 0;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) ink += image.at(x, y) >> 24;
    }
    return ink;
}

/// Both sides clear a strip and draw one of `lines` on it, in turn.
void compare_with_freetype(std::string_view row, int line_count, double target) {
    Random random(seed());
    std::vector<std::string> lines(static_cast<std::size_t>(line_count));
    for (std::string& line : lines) line = random_words(random, line_length);
    const Font font = load_font();
    const auto renderer = must(CpuRenderer::create({.size = strip}));
    DrawList list;
    FreshRaster fresh;

    const auto draw = [&](std::string_view line) {
        list.begin(strip);
        list.text(line, {.position = {2, 0}, .font = &font, .size = font_size});
        must(renderer->render(list));
    };
    const auto contender = [&](std::string name, auto draw_line) {
        return Contender{std::move(name), [&lines, draw_line, next = std::size_t{0}]() mutable {
                             for (int index = 0; index < repeats; ++index)
                                 draw_line(lines[next++ % lines.size()]);
                         }};
    };
    compare(
        row, contender("Tickwork", draw),
        {contender("FreeType, light", [&](std::string_view line) { fresh.draw(line, FT_LOAD_TARGET_LIGHT); }),
         contender("FreeType, unhinted",
                   [&](std::string_view line) { fresh.draw(line, FT_LOAD_NO_HINTING); })},
        {.target = target, .units = repeats});

    draw(lines[0]);
    fresh.draw(lines[0], FT_LOAD_TARGET_LIGHT);
    const double ratio =
        total_ink(renderer->frame()) / total_ink({fresh.pixels.data(), strip.x, strip.y, strip.x});
    require(ratio > 0.98 && ratio < 1.02, "the two sides drew different amounts of ink");
}

const Row unchanged("render/text", [](std::string_view row) { compare_with_freetype(row, 1, 15); });

// More lines than the layout cache holds, so that each is shaped anew.
const Row changing("render/text_changing", [](std::string_view row) { compare_with_freetype(row, 5000, 0); });

const Row bookkeeping("budget/text_line", [](std::string_view row) {
    Random random(seed());
    const std::string line = random_words(random, line_length);
    const Font font = load_font();
    DrawList list;
    const auto run = [&] {
        list.begin(strip);
        for (int index = 0; index < repeats; ++index) list.text(line, {.font = &font, .size = font_size});
        keep(list.finish());
    };
    budget(row, {"Tickwork", run}, 0.001, repeats);
    must(list.status());
});

const Row page("budget/text_page", [](std::string_view row) {
    Random random(seed());
    std::string text = random_words(random, 20000);
    const Font font = load_font();
    DrawList list;
    const auto run = [&] {
        std::ranges::rotate(text, text.begin() + 7);
        list.begin({1280, 720});
        list.text(text, {.font = &font, .wrap = 1280});
    };
    budget(row, {"Tickwork", run}, 8);
    must(list.status());
});

}  // namespace
}  // namespace tw::bench
