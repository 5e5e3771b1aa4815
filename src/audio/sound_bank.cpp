#include <tickwork/assets/assets.hpp>
#include <tickwork/assets/json.hpp>
#include <tickwork/audio/sound_bank.hpp>

namespace tw {
namespace {

constexpr std::string_view kind = "sound";

struct StockSound {
    std::string_view name;
    std::string_view spec;
};

constexpr StockSound stock_sounds[] = {
    {"stock:beep", "{}"},
    {"stock:click",
     R"({"wave": "triangle", "frequency": 1200, "length": 0.015, "attack": 0.001, "release": 0.02})"},
    {"stock:coin", R"({"notes": "a5/32 e6/16.", "duty": 0.25, "gate": 1, "sustain": 0.5, "release": 0.08})"},
    {"stock:jump", R"({"frequency": 220, "sweep": 17, "length": 0.1, "duty": 0.3})"},
    {"stock:hurt", R"({"wave": "saw", "frequency": 330, "sweep": -19, "length": 0.15, "level": 0.35})"},
    {"stock:laser", R"({"wave": "saw", "frequency": 1800, "sweep": -36, "length": 0.12})"},
    {"stock:explosion", R"({"wave": "noise", "frequency": 300, "sweep": -24, "level": 0.55, "length": 0.1,
                            "release": 0.6, "filter": "low_pass", "cutoff": 3000, "cutoff_sweep": -48})"},
    {"stock:win", R"({"notes": "c5/16 e g c6+e6/4", "tempo": 150, "duty": 0.25, "release": 0.2})"},
    {"stock:lose", R"({"notes": "g4/8 f# f e/4.", "wave": "triangle", "level": 0.4, "release": 0.2})"},
};

bool is_sound_file(std::string_view name) {
    const std::filesystem::path extension = std::filesystem::path(name).extension();
    return !extension.empty() && extension != ".json";
}

}  // namespace

SoundBank::SoundBank(Assets& assets) : assets_(assets) {
    assets_.vocabulary().set_resolver(kind, [this](std::string_view name) {
        return load(name).transform([&](const Sound*) { return Name(name); });
    });
}

Result<Sound> SoundBank::read(std::string_view name) {
    const auto* stock = std::ranges::find(stock_sounds, name, &StockSound::name);
    const bool has_spec = assets_.find_document(kind, name) != nullptr;
    if (!has_spec && stock != std::end(stock_sounds)) {
        TW_LET(spec, parse_json(stock->spec));
        return Sound::from_spec(spec, name, [&](std::string_view path) { return assets_.load_bytes(path); });
    }
    if (!has_spec && is_sound_file(name)) {
        TW_LET(bytes, assets_.load_bytes(name));
        return Sound::decode(std::move(bytes), name);
    }
    auto document = assets_.load_document(kind, name);
    if (document) {
        const Document& spec = **document;
        return Sound::from_spec(spec.value, spec.file,
                                [&](std::string_view path) { return assets_.load_bytes(spec.locate(path)); });
    }
    if (document.error().code() != ErrorCode::not_found) return fail(std::move(document).error());

    std::vector<std::string> known = stock_names();
    for (const auto list : {names(), assets_.documents(kind).names()})
        known.insert(known.end(), list.begin(), list.end());
    const std::string as_stock = std::format("stock:{}", name);
    return fail(ErrorCode::not_found, "unknown sound '{}'{}", name,
                did_you_mean(std::ranges::contains(known, as_stock) ? as_stock : name, known));
}

Result<const Sound*> SoundBank::load(std::string_view name) {
    if (const Sound* loaded = find(name)) return loaded;
    TW_LET(sound, read(name));
    TW_TRY(sounds_.add(name, std::move(sound)));
    return find(name);
}

Result<> SoundBank::add(std::string_view name, Sound sound) {
    TW_TRY(sounds_.set(name, std::move(sound)));
    TW_TRY(from_code_.add(name));
    return {};
}

Result<> SoundBank::load_all() {
    std::vector<std::string> wanted(names().begin(), names().end());
    for (const std::string& name : assets_.documents(kind).names()) {
        if (!find(name)) wanted.push_back(name);
    }
    Problems problems;
    for (const std::string& name : wanted) {
        if (from_code_.find(name)) continue;
        problems.check(read(name).and_then([&](Sound sound) { return sounds_.set(name, std::move(sound)); }));
    }
    return problems.result();
}

std::vector<std::string> SoundBank::stock_names() {
    std::vector<std::string> all;
    for (const StockSound& stock : stock_sounds) all.emplace_back(stock.name);
    return all;
}

}  // namespace tw
