// blocks.ttf has ten units to the em, eight of them above the baseline. Each glyph is a rectangle that stands
// on the baseline, of this advance, width and height:
//
//     A 6 5 7    V 6 5 6    f 4 3 7    i 2 1 5    1 4 3 1    2 4 3 2    space 3    missing 4 3 3
//     א 5 4 3    ב 5 4 4    Ω 7 6 5    日 10 9 8   。10 2 2    the ligature fi 5 4 8;  AV is kerned by -2

#include <tickwork/assets/file.hpp>
#include <tickwork/assets/font.hpp>
#include <tickwork/core/random.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/render/cpu_renderer.hpp>
#include <tickwork/render/draw_list.hpp>

#include <limits>
#include <set>

#include "support/allocations.hpp"
#include "support/results.hpp"

namespace tw {
namespace {

using test::fails;
using test::must;
using Picture = std::vector<Pixel>;

class TextTest : public testing::Test {
protected:
    static constexpr Vec2i size{120, 60};

    static Font blocks_font(bool smooth) {
        const Font font =
            must(Font::from_outlines(must(read_file("tests/render/fixtures/blocks.ttf")), smooth));
        return must(font.with_size(10));
    }

    Picture render() {
        must(renderer->render(list));
        Picture pixels;
        for (int y = 0; y < size.y; ++y) {
            pixels.insert(pixels.end(), renderer->frame().row(y), renderer->frame().row(y) + size.x);
        }
        return pixels;
    }

    Picture picture(std::string_view text, const TextOptions& options = {}) {
        list.begin(size);
        list.text(text, options);
        return render();
    }

    static Recti ink(const Picture& pixels) {
        std::optional<Recti> bounds;
        for (int index = 0; index < size.x * size.y; ++index) {
            const Recti pixel{index % size.x, index / size.x, 1, 1};
            if (pixels[index] >> 24 > 127) bounds = bounds.value_or(pixel).merged(pixel);
        }
        return bounds.value_or(Recti{});
    }

    /// The heights of one line's blocks from left to right, which say which glyphs they are.
    std::vector<int> heights(std::string_view text) {
        const Picture pixels = picture(text, {.font = &blocks});
        std::vector<int> found;
        for (int x = 0, before = 0; x < size.x; ++x) {
            int height = 0;
            for (int y = 0; y < size.y; ++y) height += pixels[y * size.x + x] >> 24 > 127 ? 1 : 0;
            if (height > 0 && before == 0) found.push_back(height);
            before = height;
        }
        return found;
    }

    Vec2 measure(std::string_view text, double wrap = 0) {
        return must(measure_text(text, {.font = &blocks, .wrap = wrap}));
    }

    Font blocks = blocks_font(false);
    DrawList list;
    std::unique_ptr<CpuRenderer> renderer = must(CpuRenderer::create({.size = size}));
};

TEST_F(TextTest, TheBuiltInFontNeedsNoSetUp) {
    EXPECT_EQ(ink(picture("H", {.position = {4, 2}})), (Recti{4, 5, 5, 7}));
    EXPECT_EQ(ink(picture("H", {.size = 16})), (Recti{0, 6, 10, 14}));
    EXPECT_EQ(picture("H", {.size = 18}), picture("H", {.size = 16}));
}

TEST_F(TextTest, EachLatin1CharacterHasItsOwnGlyphInsideTheLine) {
    std::set<Picture> seen{picture(" "), picture("\uFFFD")};
    for (int code = '!'; code <= 0xFF; ++code) {
        const bool blank = (code >= 0x7F && code <= 0xA0) || code == 0xAD;
        if (blank) continue;
        std::string text(1, static_cast<char>(code));
        if (code > 0x7F)
            text = {static_cast<char>(0xC0 | code >> 6), static_cast<char>(0x80 | (code & 0x3F))};
        const Picture pixels = picture(text, {.position = {0, 5}});
        EXPECT_TRUE(seen.insert(pixels).second) << text;
        EXPECT_GE(ink(pixels).y, 5) << text;
        EXPECT_LE(ink(pixels).bottom(), 17) << text;
    }
}

TEST_F(TextTest, EmptyTextDrawsNothingAndIsOneLineHigh) {
    EXPECT_EQ(ink(picture({})), Recti{});
    EXPECT_EQ(list.measure_text({}), (Vec2{0, 12}));
    EXPECT_EQ(measure("\n"), (Vec2{0, 20}));
}

TEST_F(TextTest, TextAsPeopleSaveItLooksLikeCleanText) {
    EXPECT_EQ(picture("\uFEFFcafe\u0301\r\nb\tc"), picture("café\nb    c"));
    EXPECT_EQ(picture("a\xFFz"), picture("a\uFFFDz"));
}

TEST_F(TextTest, OutlinesAreKernedAndLigated) {
    EXPECT_EQ(measure("VA"), (Vec2{12, 10}));
    EXPECT_EQ(measure("AV"), (Vec2{10, 10}));
    EXPECT_EQ(heights("if fi"), (std::vector{5, 7, 8}));
    EXPECT_EQ(ink(picture("VA", {.position = {3, 1}, .font = &blocks, .size = 20})), (Recti{3, 3, 22, 14}));
}

TEST_F(TextTest, SmoothOutlinesHavePartialCoverage) {
    const Font smooth = blocks_font(true);
    const auto partial = [](Pixel pixel) { return pixel != 0 && pixel != 0xffffffff; };
    EXPECT_TRUE(std::ranges::any_of(picture("A", {.font = &smooth, .size = 15}), partial));
    EXPECT_FALSE(std::ranges::any_of(picture("A", {.font = &blocks, .size = 15}), partial));
}

TEST_F(TextTest, RightToLeftWordsAreReversedButTheirNumbersAreNot) {
    EXPECT_EQ(heights("A אב V"), (std::vector{7, 4, 3, 6}));
    EXPECT_EQ(heights("א 12 ב"), (std::vector{4, 1, 2, 3}));
    EXPECT_EQ(heights("א VA ב"), (std::vector{4, 6, 7, 3}));
}

TEST_F(TextTest, AFallbackSuppliesWhatIsMissingOnTheSameBaseline) {
    const Font both = must(Font::standard().with_fallback(blocks));
    EXPECT_EQ(ink(picture("HΩ", {.font = &both, .size = 10})), (Recti{0, 3, 12, 7}));
    EXPECT_EQ(picture("Ω"), picture("\uFFFD"));
    EXPECT_EQ(heights("Z"), (std::vector{3}));
}

TEST_F(TextTest, LinesBreakAtSpacesThenInsideWords) {
    EXPECT_EQ(measure("AA AA", 27), (Vec2{27, 10}));
    EXPECT_EQ(measure("AA AA", 26), (Vec2{12, 20}));
    EXPECT_EQ(measure("AA     AA", 12), (Vec2{12, 20}));
    EXPECT_EQ(measure("AAAAA", 13), (Vec2{12, 30}));
    EXPECT_EQ(measure("AA", 1), (Vec2{6, 20}));
    EXPECT_EQ(picture("well-made", {.wrap = 35}), picture("well-\nmade"));
    EXPECT_EQ(picture("日日日。", {.font = &blocks, .wrap = 30}), picture("日日\n日。", {.font = &blocks}));
}

TEST_F(TextTest, AlignmentPutsTheChosenPartAtThePosition) {
    TextOptions options{.position = {60, 30}, .font = &blocks, .align = TextAlign::right};
    EXPECT_EQ(ink(picture("AA\nA", options)), (Recti{48, 31, 11, 17}));
    options.align = TextAlign::center;
    options.vertical_align = VerticalAlign::middle;
    EXPECT_EQ(ink(picture("AA\nA", options)), (Recti{54, 21, 11, 17}));
    options.vertical_align = VerticalAlign::bottom;
    options.line_spacing = 1.5;
    EXPECT_EQ(ink(picture("AA\nA", options)), (Recti{54, 6, 11, 22}));
}

TEST_F(TextTest, ColourOutlineAndShadow) {
    constexpr Color red = Color::rgb(0xff0000);
    constexpr Color blue = Color::rgb(0x0000ff);
    const Picture outlined =
        picture("A", {.position = {5, 4}, .font = &blocks, .color = red, .outline = blue});
    EXPECT_EQ(ink(outlined), (Recti{4, 4, 7, 9}));
    EXPECT_EQ(std::ranges::count(outlined, premultiply(red)), 5 * 7);
    EXPECT_EQ(std::ranges::count(outlined, premultiply(blue)), 7 * 9 - 5 * 7);
    EXPECT_EQ(ink(picture("A", {.position = {5, 4}, .font = &blocks, .shadow = blue})), (Recti{5, 5, 6, 8}));
}

TEST_F(TextTest, RevealingKeepsTheWholeTextsLineBreaks) {
    EXPECT_EQ(picture("ab éééé", {.wrap = 25, .reveal = 4}), picture("ab\né"));
}

TEST_F(TextTest, SenselessTextIsLeftOutAndReported) {
    list.begin(size);
    list.text("a", {.size = std::numeric_limits<double>::quiet_NaN()});
    EXPECT_TRUE(fails(list.status(), ErrorCode::invalid_argument, {"size nan"}));
    list.begin(size);
    list.text(std::string(max_text_size + 1, 'a'));
    EXPECT_TRUE(fails(list.status(), ErrorCode::limit, {"65536"}));
    EXPECT_EQ(ink(picture("a", {.position = {std::numeric_limits<double>::infinity(), 0}})), Recti{});
    EXPECT_EQ(ink(picture("A", {.position = {-9, -999}, .font = &blocks, .size = max_font_size})),
              (Recti{0, 0, size.x, size.y}));
}

TEST_F(TextTest, ChangingTextFromCachedGlyphsDoesNotAllocate) {
    const auto draw = [&](int number) {
        std::array<char, 32> buffer{};
        const std::string_view text = format_into(buffer, "AV fi {} אב", std::make_format_args(number));
        list.begin(size);
        list.text(text, {.font = &blocks, .wrap = 40});
        list.text(text);
    };
    draw(120);
    const test::AllocationCounter allocations;
    for (int number = 0; number < 3000; ++number) draw(number);
    EXPECT_EQ(allocations.count(), 0U);
    EXPECT_TRUE(list.status());
}

TEST_F(TextTest, TheGlyphCacheMakesRoomWithoutSpoilingText) {
    constexpr std::string_view glyphs = "AV日Ωfi";
    const Picture expected = picture(glyphs, {.font = &blocks});
    const Font smooth = blocks_font(true);
    const test::AllocationCounter allocations;
    for (int big = 100; big < 192; ++big) {
        list.begin(size);
        if (big % 40 == 0) list.text(glyphs, {.font = &blocks});
        list.text(glyphs, {.position = {0, 999}, .font = &blocks, .size = 1.0 * big});
        list.text(glyphs, {.position = {0, 999}, .font = &smooth, .size = 1.0 * big});
        if (big % 40 == 0) {
            EXPECT_EQ(render(), expected);
        }
        ASSERT_TRUE(list.status());
    }
    EXPECT_EQ(picture(glyphs, {.font = &blocks}), expected);
    EXPECT_LT(allocations.bytes(), std::size_t{32} << 20);

    list.begin(size);
    for (int big = 100; big < 192; ++big) {
        for (const Font* font : {&std::as_const(blocks), &smooth})
            list.text(glyphs, {.font = font, .size = 1.0 * big});
    }
    EXPECT_TRUE(fails(list.status(), ErrorCode::limit, {"glyph cache"}));
}

TEST_F(TextTest, AnyTextStaysWithinItsWrapAndMeasuresAlikeWhenCached) {
    const Font both = must(blocks.with_fallback(Font::standard()));
    const std::array<std::string_view, 14> pieces{"A",  "V", "fi", " ",    " ",       "\n", "א",
                                                  "12", ".", "日", "\xC3", "x\u0301", "-",  "x"};
    Random random(7);
    for (int round = 0; round < 300; ++round) {
        std::string text;
        for (int count = random.integer(1, 30); count > 0; --count)
            text += pieces[random.next() % pieces.size()];
        const TextOptions options{.font = &both, .wrap = 1.0 * random.integer(20, 80)};
        const Recti drawn = ink(picture(text, options));
        const Vec2 measured = list.measure_text(text, options);
        ASSERT_EQ(measured, must(measure_text(text, options))) << text;
        ASSERT_LE(measured.x, options.wrap) << text;
        ASSERT_LE(drawn.right(), measured.x + 1) << text;
    }
}

}  // namespace
}  // namespace tw
