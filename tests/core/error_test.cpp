#include <tickwork/core/log.hpp>
#include <tickwork/core/problems.hpp>

#include "support/allocations.hpp"
#include "support/results.hpp"

namespace tw {
namespace {

TEST(Error, ReadsAsPlaceCauseAndChain) {
    const Error error = make_error(ErrorCode::bad_data, "tile {} is missing", 7)
                            .during("reading layer '{}'", "ground")
                            .at("{}:{}", "level.tmx", 12)
                            .at("game.json");
    EXPECT_EQ(error.where(), "level.tmx:12");
    EXPECT_EQ(error.what(), "tile 7 is missing");
    EXPECT_EQ(error.text(), "level.tmx:12: tile 7 is missing\n  while reading layer 'ground'");
}

TEST(Error, AllocatesOnlyForLongTextAndNeverCutsIt) {
    const std::string long_name(1000, 'x');
    const test::AllocationCounter allocations;
    const Error brief = make_error(ErrorCode::limit, "{} of {}", 1.5, "it").during("ticking");
    EXPECT_EQ(allocations.count(), 0U);
    const Error lengthy = Error(brief).at("{}", long_name);
    EXPECT_GT(allocations.count(), 0U);
    EXPECT_EQ(lengthy.where(), long_name);
    EXPECT_EQ(lengthy.what(), "1.5 of it");
}

TEST(Problems, ListsEachOnceThroughNestedCollectors) {
    Problems inner;
    inner.add(Error(ErrorCode::bad_data, "first").at("a:1"));
    inner.add(Error(ErrorCode::not_found, "second").at("a:2").during("loading"));
    Problems outer;
    outer.add(Error(inner.result().error()).at("ignored"));
    outer.add(Error(ErrorCode::bad_data, "first").at("a:1").during("loading it again"));
    EXPECT_EQ(outer.errors().size(), 2U);
    EXPECT_EQ(outer.result().error().text(), "a:1: first\na:2: second\n  while loading");
}

TEST(Problems, OffersOnlyNearNames) {
    const std::vector<std::string> names{"speed", "jump_height", "gravity"};
    EXPECT_EQ(did_you_mean("sepde", names), "; did you mean 'speed'?");
    EXPECT_EQ(did_you_mean("Jump Height", names), "; did you mean 'jump_height'?");
    EXPECT_EQ(did_you_mean("colour", names), "");
    EXPECT_EQ(unknown_name("key", "colour", names).text(),
              "unknown key 'colour'; the choices are 'speed', 'jump_height', 'gravity'");
}

TEST(Log, SendsLinesAtItsLevelToTheSink) {
    std::vector<std::string> lines;
    Log log;
    log.set_sink([&](LogLevel, std::string_view line) { lines.emplace_back(line); });
    log.write(LogLevel::info, "hidden");
    log.write(LogLevel::error, "{} shown", 1);
    log.set_level(LogLevel::off);
    log.write(LogLevel::error, "hidden");
    EXPECT_EQ(lines, std::vector<std::string>{"1 shown"});
}

TEST(Log, CutsALongLineBetweenCharacters) {
    std::string accents;
    while (accents.size() < 2 * Log::max_line) accents += "é";
    std::string written;
    Log log;
    log.set_sink([&](LogLevel, std::string_view line) { written = line; });
    log.write(LogLevel::error, "{}", accents);
    EXPECT_LE(written.size(), Log::max_line);
    EXPECT_TRUE(written.ends_with("é..."));
}

}  // namespace
}  // namespace tw
