// Replays.
#include <tickwork/game/replay.hpp>

#include "archive_mutator.hpp"
#include "game/fixture.hpp"

namespace tw::test {
namespace {

/// A short run with hashes, a change of scene and a load.
std::string record_sample() {
    const auto game = make_sample();
    must(game->record(2));
    play_randomly(*game, 4);
    must(game->load_bytes(must(game->save_bytes())));
    tap(*game, "pause");
    play_randomly(*game, 6);
    return must(must(game->recording()).encode());
}

void fuzz(std::string_view input) {
    const Result<Replay> replay = Replay::decode(input);
    if (!replay) return;
    require(must(Replay::decode(must(replay->encode()))).input == replay->input);

    const auto game = make_sample();
    game->context().log.set_level(LogLevel::off);
    if (!game->play(*replay)) return;
    for (int tick = 0; tick < 16; ++tick) std::ignore = game->step();
    std::ignore = game->seek(3);
}

}  // namespace
}  // namespace tw::test

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    tw::test::fuzz(tw::test::as_text(data, size));
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
    static const std::array originals{tw::test::record_sample()};
    return tw::test::mutate_archive(tw::detail::replay_archive, originals, {data, max_size}, size, seed);
}
// NOLINTEND(readability-identifier-naming)
