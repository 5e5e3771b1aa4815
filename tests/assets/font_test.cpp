#include <tickwork/assets/assets.hpp>
#include <tickwork/assets/file.hpp>
#include <tickwork/assets/font.hpp>
#include <tickwork/assets/image_file.hpp>

#include "support/results.hpp"
#include "support/scratch.hpp"

namespace tw {
namespace {

using test::fails;
using test::must;

constexpr std::string_view bmfont_text =
    "\xEF\xBB\xBFinfo face=\"Two size=3 Words\" size=-6 bold=0\r\n"
    "common lineHeight=7 base=5 pages=1\r\n"
    "page id=0 file=\"my glyphs.png\"\r\n"
    "char id=66   x=4 y=0 width=3 height=6 xoffset=1 yoffset=2 xadvance=5\r\n"
    "char id=65   x=0 y=0 width=4 height=6 xoffset=0 yoffset=0 xadvance=4\r\n"
    "kerning first=65 second=66 amount=-1\r\n";

constexpr std::string_view bmfont_xml = R"(<?xml version="1.0"?>
<font><info face="Two" size="6"/><common lineHeight="7" base="5" pages="1"/>
  <pages><page id="0" file="my glyphs.png"/></pages>
  <chars count="2">
    <char id="65" x="0" y="0" width="4" height="6" xoffset="0" yoffset="0" xadvance="4"/>
    <char id="66" x="4" y="0" width="3" height="6"
          xoffset="1" yoffset="2" xadvance="5"/>
  </chars>
  <kernings><kerning first="65" second="66" amount="-1"/></kernings>
</font>)";

class FontTest : public testing::Test {
protected:
    FontTest() {
        // Three cells of 4x6. The second has ink in its middle two columns.
        Image image({12, 6});
        image.row(1)[0] = image.row(2)[5] = image.row(4)[6] = image.row(0)[11] = premultiply({});
        folder.write("fonts/my glyphs.png", must(encode_png(image.view())));
        folder.write("fonts/blocks.ttf", must(read_file("tests/render/fixtures/blocks.ttf")));
    }

    const BitmapFace& bitmap(std::string_view name) {
        return *must(assets.load_font(name))->faces()[0].bitmap;
    }

    test::Scratch folder;
    Assets assets{folder.path()};
};

TEST_F(FontTest, BothBmfontFormatsGiveTheSameFont) {
    folder.write("fonts/a.fnt", bmfont_text);
    folder.write("fonts/b.fnt", bmfont_xml);
    const BitmapFace& face = bitmap("fonts/a.fnt");
    EXPECT_EQ(face.size, 6);
    EXPECT_EQ(face.find('B')->source, (Recti{4, 0, 3, 6}));
    EXPECT_EQ(face.find('B')->offset, (Vec2i{1, -3}));
    EXPECT_EQ(face.kern('A', 'B'), -1);
    EXPECT_EQ(face.kern('B', 'A'), 0);
    EXPECT_EQ(must(assets.load_font("fonts/b.fnt"))->id(), assets.find_font("fonts/a.fnt")->id());
}

TEST_F(FontTest, BadFilesAreRefusedByName) {
    const auto load = [&](std::string_view name, std::string_view content) {
        folder.write(name, content);
        return assets.load_font(name);
    };
    const std::string good(bmfont_text);
    EXPECT_TRUE(
        fails(load("fonts/a.fnt", good + "char id=7 x=wide"), ErrorCode::bad_data, {"a.fnt:7", "'wide'"}));
    EXPECT_TRUE(fails(load("fonts/a.fnt", good + "page id=1"), ErrorCode::unsupported, {"several pages"}));
    EXPECT_TRUE(fails(
        load("fonts/a.fnt", good + "char id=67 x=9 y=0 width=4 height=1 xoffset=0 yoffset=0 xadvance=1"),
        ErrorCode::bad_data, {"a.fnt", "U+0043", "12x6"}));
    EXPECT_TRUE(fails(load("a.fnt", "BMF\3"), ErrorCode::unsupported, {"binary"}));
    EXPECT_TRUE(fails(load("a.ttf", "hello"), ErrorCode::bad_data, {"a.ttf", "not a TrueType"}));
    EXPECT_TRUE(fails(load("a.woff2", "wOF2"), ErrorCode::unsupported, {"WOFF"}));
    EXPECT_EQ(assets.find_font("fonts/a.fnt"), nullptr);
}

TEST_F(FontTest, AGridCanBeTrimmedToItsInk) {
    folder.write("fonts/wide.font.json", R"({"image": "my glyphs.png", "cell": [4, 6]})");
    folder.write("fonts/tight.font.json", R"({"image": "my glyphs.png", "cell": [4, 6], "characters": "aéc",
                                              "proportional": true, "baseline": 5})");
    must(assets.scan());
    EXPECT_EQ(bitmap("wide").find('!')->source, (Recti{4, 0, 4, 6}));
    EXPECT_EQ(bitmap("wide").find('#'), nullptr);
    EXPECT_EQ(bitmap("tight").find(U'é')->source, (Recti{5, 0, 2, 6}));
    EXPECT_EQ(bitmap("tight").find(U'é')->advance, 3);
    EXPECT_EQ(bitmap("tight").find(' ')->advance, 2);
}

TEST_F(FontTest, ASpecSetsSizeAndFallbacksAndReloads) {
    folder.write("fonts/title.font.json",
                 R"({"file": "blocks.ttf", "size": 24, "smooth": false, "fallbacks": ["default"]})");
    must(assets.scan());
    const auto font = must(assets.load_font("title"));
    EXPECT_EQ(font->size(), 24);
    ASSERT_EQ(font->faces().size(), 2U);
    EXPECT_FALSE(font->faces()[0].smooth);
    EXPECT_EQ(font->faces()[1].id, must(assets.load_font("default"))->id());

    folder.write("fonts/title.font.json", R"({"file": "default", "size": 16})");
    EXPECT_TRUE(assets.reload().problems.empty());
    EXPECT_EQ(assets.find_font("title")->size(), 16);
}

TEST_F(FontTest, ASpecsMistakesAreAllReported) {
    folder.write("fonts/title.font.json",
                 "{\"file\": \"blocks.ttf\",\n\"sise\": 3,\n\"fallbacks\": [\"gone.ttf\"]}");
    must(assets.scan());
    EXPECT_TRUE(fails(assets.load_all(), ErrorCode::not_found, {"title.font.json:2", "'size'", "gone.ttf"}));
    EXPECT_TRUE(fails(assets.load_font("titel"), ErrorCode::not_found, {"did you mean 'title'"}));
}

}  // namespace
}  // namespace tw
