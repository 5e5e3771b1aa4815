#include <tickwork/assets/file.hpp>
#include <tickwork/assets/gif_writer.hpp>
#include <tickwork/assets/json.hpp>

#include <gif_lib.h>

#include "folder.hpp"
#include "support/allocations.hpp"

namespace tw::test {
namespace {

namespace fs = std::filesystem;

TEST(File, ReplacesAFileAndLeavesNothingElse) {
    const Scratch folder;
    const fs::path file = folder.write("save é.bin", "old");
    fs::create_symlink(file, folder.path() / "link");
    must(write_file(folder.path() / "link", std::string_view("a\0b", 3)));
    EXPECT_EQ(must(read_file(file)), std::string("a\0b", 3));
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 2);
}

TEST(File, NamesWhatItCannotReadOrWrite) {
    const Scratch folder;
    const fs::path file = folder.write("Hero.png", "12345");
    EXPECT_TRUE(
        fails(read_file(folder.path() / "hero.png"), ErrorCode::not_found, {"did you mean 'Hero.png'"}));
    EXPECT_TRUE(fails(read_file(file, 4), ErrorCode::limit, {"5 bytes"}));
    EXPECT_TRUE(fails(read_file(folder.path()), ErrorCode::io, {"a folder"}));
    EXPECT_TRUE(fails(write_file(folder.path() / "no/file", ""), ErrorCode::io, {"no/file"}));
}

TEST(Json, KnowsTheLineOfEachValue) {
    const Value value =
        must(parse_json("\xef\xbb\xbf{ // one\r\n\"a\": 1\r\n, /* \n */ \"b\": [2.5\n,\n\"é\"]}"));
    EXPECT_EQ(value, (Value::Object{{"a", 1}, {"b", Value::List{2.5, "é"}}}));
    EXPECT_EQ(value["a"].line, 2U);
    EXPECT_EQ(value["b"].items()[0].line, 4U);
    EXPECT_EQ(value["b"].items()[1].line, 6U);
}

TEST(Json, NamesThePlaceAndCauseOfAMistake) {
    const auto parse = [](std::string_view text) { return parse_json(text, {.file = "a.json"}); };
    EXPECT_TRUE(fails(parse("{\"a\": 1,\n\"a\": 2}"), ErrorCode::bad_data, {"a.json:2", "'a' is repeated"}));
    EXPECT_TRUE(fails(parse("[1,\n2,\n]"), ErrorCode::bad_data, {"a.json:2", "remove the comma"}));
    EXPECT_TRUE(fails(parse("{\n'a': 1}"), ErrorCode::bad_data, {"a.json:2", "double quotes"}));
    EXPECT_TRUE(fails(parse("\n\"caf\xe9\""), ErrorCode::bad_data, {"a.json:2", "UTF-8"}));
    EXPECT_TRUE(fails(parse("[1e999]"), ErrorCode::bad_data, {"too large"}));
    EXPECT_TRUE(fails(parse(""), ErrorCode::bad_data, {"empty"}));
    EXPECT_TRUE(fails(parse(std::string(100'000, '[')), ErrorCode::limit, {"128"}));
    EXPECT_EQ(must(parse_json(R"({"a": 1, "a": 2})", {.repeated_keys = true})).members().size(), 2U);
}

TEST(Json, KeepsBulkNumbersAsText) {
    const Value value =
        must(parse_json("[{\"n\": [1,\n20], \"m\": [3]}, {\"n\": [4, -5]}]", {.bulk_key = "n"}));
    EXPECT_EQ(to_string(value), R"([{"n": "1,\u000a20", "m": [3]}, {"n": [4, -5]}])");
    EXPECT_EQ(value.items()[0]["n"].line, 1U);
    EXPECT_EQ(value.items()[0]["m"].line, 2U);
}

TEST(Json, ReadsBackWhatItWrites) {
    const Value value = Value::Object{{"a\"\n", Value::List{0.1, 1e300, -7, 5e-324}},
                                      {"b", Value::List{Value::Object{{"c", {}}}, Value::List{}}}};
    EXPECT_EQ(must(parse_json(to_json(value))), value);
    EXPECT_TRUE(std::signbit(*must(parse_json(to_json(-0.0))).number()));
    EXPECT_EQ(to_json(Value::Object{{"a", Value::List{1, 2}}}), "{\n  \"a\": [1, 2]\n}\n");
}

TEST(ImageFile, APngKeepsEveryPremultipliedPixel) {
    Image image(Vec2i{256, 256});
    for (int alpha = 0; alpha < 256; ++alpha) {
        for (int level = 0; level < 256; ++level) {
            const Vector<std::uint8_t> at = Vec2i{level, alpha}.as<std::uint8_t>();
            image.row(alpha)[level] = premultiply({at.x, static_cast<std::uint8_t>(255 - at.x), 7, at.y});
        }
    }
    EXPECT_TRUE(
        std::ranges::equal(must(decode_image(must(encode_png(image.view())))).pixels(), image.pixels()));
}

TEST(ImageFile, EveryFormatGivesTheSamePicture) {
    for (const std::string name : {"deep.png", "interlaced.png", "interlaced.gif", "progressive.jpg"}) {
        const Image image = must(read_image("tests/assets/fixtures/images/" + name));
        ASSERT_EQ(image.size(), (Vec2i{32, 16})) << name;
        const Color left = unpremultiply(image.view().at(3, 2));
        const Color corner = unpremultiply(image.view().at(28, 13));
        const int tolerance = name.ends_with("jpg") ? 3 : 0;
        EXPECT_NEAR(left.r, 200, tolerance) << name;
        EXPECT_NEAR(left.b, 50, tolerance) << name;
        EXPECT_NEAR(corner.g, 160, tolerance) << name;
    }
}

TEST(ImageFile, RefusesAFileThatIsCutShort) {
    for (const std::string name : {"deep.png", "interlaced.gif", "progressive.jpg"}) {
        const std::string bytes = must(read_file("tests/assets/fixtures/images/" + name));
        for (const std::size_t size : {std::size_t{9}, bytes.size() * 2 / 5}) {
            EXPECT_TRUE(fails(decode_image(bytes.substr(0, size)), ErrorCode::bad_data, {"damaged"})) << name;
        }
    }
    EXPECT_TRUE(fails(decode_image("BM...."), ErrorCode::unsupported, {"PNG, JPEG or GIF"}));
}

TEST(ImageFile, DoesNotAllocateWhatAHeaderClaims) {
    std::string gif = must(read_file("tests/assets/fixtures/images/interlaced.gif"));
    const AllocationCounter allocations;
    EXPECT_TRUE(
        fails(decode_image(gif.replace(6, 4, "\x10\x27\x10\x27")), ErrorCode::bad_data, {"10000x10000"}));
    EXPECT_TRUE(
        fails(decode_image(gif.replace(6, 4, "\xff\xff\xff\xff")), ErrorCode::limit, {"65535x65535"}));
    EXPECT_LT(allocations.bytes(), 200'000U);
}

struct ShownFrame {
    std::vector<Pixel> pixels;
    int delay = 0;
};

/// What a viewer shows.
std::vector<ShownFrame> play_gif(const fs::path& path) {
    GifFileType* const gif = DGifOpenFileName(path.c_str(), nullptr);
    EXPECT_EQ(DGifSlurp(gif), GIF_OK);
    std::vector<ShownFrame> frames;
    std::vector<Pixel> screen(static_cast<std::size_t>(gif->SWidth) * gif->SHeight);
    for (int index = 0; index < gif->ImageCount; ++index) {
        GraphicsControlBlock control;
        DGifSavedExtensionToGCB(gif, index, &control);
        const GifImageDesc& area = gif->SavedImages[index].ImageDesc;
        for (int at = 0; at < area.Width * area.Height; ++at) {
            const int entry = gif->SavedImages[index].RasterBits[at];
            if (entry == control.TransparentColor) continue;
            const GifColorType color = area.ColorMap->Colors[entry];
            screen[(area.Top + at / area.Width) * gif->SWidth + area.Left + at % area.Width] =
                premultiply({color.Red, color.Green, color.Blue});
        }
        frames.push_back({screen, control.DelayTime});
    }
    DGifCloseFile(gif, nullptr);
    return frames;
}

TEST(GifWriter, KeepsFewColoursExactlyAndTheSpeed) {
    const Scratch folder;
    Image frame = gradient({17, 15});
    GifWriter writer = must(GifWriter::open(folder.path() / "a.gif", frame.size()));
    for (int tick = 0; tick < 60; ++tick) {
        frame.row(tick % 15)[tick % 17] = premultiply({1, 2, static_cast<std::uint8_t>(tick)});
        must(writer.add(frame.view(), 1.0 / 60));
    }
    must(writer.add(frame.view(), 1));
    must(writer.finish());

    const auto frames = play_gif(folder.path() / "a.gif");
    int total = 0;
    for (const ShownFrame& shown : frames) {
        EXPECT_GE(shown.delay, 2);
        total += shown.delay;
    }
    EXPECT_EQ(total, 200);
    EXPECT_GE(frames.size(), 30U);
    EXPECT_TRUE(std::ranges::equal(frames.back().pixels, frame.pixels()));
    EXPECT_TRUE(fails(writer.add(frame.view(), 1), ErrorCode::invalid_state));
}

TEST(GifWriter, ComesCloseToManyColours) {
    const Scratch folder;
    const Image frame = gradient({128, 96});
    must(must(GifWriter::open(folder.path() / "a.gif", frame.size())).add(frame.view(), 1));
    const auto frames = play_gif(folder.path() / "a.gif");
    int worst = 0;
    for (std::size_t at = 0; at < frame.pixels().size(); ++at) {
        const Color shown = unpremultiply(frames.at(0).pixels[at]);
        const Color wanted = unpremultiply(frame.pixels()[at]);
        worst = std::max({worst, std::abs(shown.r - wanted.r), std::abs(shown.g - wanted.g)});
    }
    EXPECT_LE(worst, 6);
    EXPECT_TRUE(fails(GifWriter::open(folder.path() / "no/a.gif", {1, 1}), ErrorCode::io, {"no/a.gif"}));
}

}  // namespace
}  // namespace tw::test
