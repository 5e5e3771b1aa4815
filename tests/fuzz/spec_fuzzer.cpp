// JSON, sprite specs, Aseprite exports and characters. Each input is tried as all four.
#include <tickwork/assets/assets.hpp>
#include <tickwork/assets/json.hpp>

#include "playground.hpp"

namespace tw::test {
namespace {

/// Whatever loads must be safe to draw.
void use(const SpriteSheet& sheet) {
    for (const SpriteAnimation& animation : sheet.animations) {
        for (const double seconds : {0.0, 0.35, 1e12}) {
            const Recti source = sheet.frames.at(animation.at(seconds).frame).source;
            require(!source.empty() && source.x >= 0 && source.right() <= sheet.image->width() &&
                    source.y >= 0 && source.bottom() <= sheet.image->height());
        }
    }
}

void fuzz(std::string_view input) {
    const auto value = parse_json(input, {.repeated_keys = true});
    if (!value) return;
    require(parse_json(to_json(*value), {.repeated_keys = true}).value() == *value);

    static const Playground folder;
    folder.write("input.json", input);
    Assets assets(folder.path());
    if (const auto sprite = assets.load_sprite("input.json")) return use(*sprite->sheet);
    if (const auto character = assets.load_character("input.json")) {
        for (const CharacterBinding& binding : (*character)->bindings())
            use(*assets.find_sprite(binding.sprite)->sheet);
    }
}

}  // namespace
}  // namespace tw::test

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    tw::test::fuzz(tw::test::as_text(data, size));
    return 0;
}
