// Saves of the platformer, under both physics backends.
#include "app/yard.hpp"
#include "archive_mutator.hpp"

namespace tw::test {
namespace {

/// A save chooses its world's limits, and large ones rightly take more memory and time than a fuzzer has.
bool asks_for_much(std::string_view input) {
    const auto is_large = [](const Value& limit) { return limit.number() > 4096; };
    const Value saved = detail::read_archive(detail::save_archive, input).value_or(Value());
    return std::ranges::any_of(saved["scenes"].items(), [&](const Value& scene) {
        const Value& options = scene["world"]["options"];
        return is_large(options["max_entities"]) ||
               std::ranges::any_of(options["limits"].members(), is_large, &Member::value);
    });
}

Yard& yard() {
    static Yard only;
    return only;
}

void fuzz(std::string_view input) {
    if (!asks_for_much(input)) require(yard().play(input) != Yard::Outcome::refused_but_changed);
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
    return tw::test::mutate_archive(tw::detail::save_archive, tw::test::yard().saves(), {data, max_size},
                                    size, seed);
}
// NOLINTEND(readability-identifier-naming)
