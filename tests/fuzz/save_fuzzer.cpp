// Saves. Start it from tests/game/fixtures.
#include "archive_mutator.hpp"
#include "game/fixture.hpp"

namespace tw::test {
namespace {

void fuzz(std::string_view input) {
    const auto game = make_sample();
    const std::uint64_t before = game->hash();
    if (!game->load_bytes(input)) return require(game->hash() == before);

    // Whatever loads must be safe to run, draw and save, though each may fail.
    std::ignore = game->mapper().inject("pause", true);
    for (int tick = 0; tick < 4; ++tick) std::ignore = game->step();
    std::ignore = game->picture();
    std::ignore = game->save_bytes();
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
    return tw::test::mutate_archive(tw::detail::save_archive, data, size, max_size, seed);
}
// NOLINTEND(readability-identifier-naming)
