#include "preview.hpp"

#include <tickwork/assets/file.hpp>
#include <tickwork/render/draw_list.hpp>

namespace tw::detail {
namespace {

namespace fs = std::filesystem;

constexpr Vec2i sheet_size{640, 360};
constexpr Color sheet_color = Color::rgb(0x20222a);
constexpr Color card_color = Color::rgb(0x3a3e4c);
constexpr Color pivot_color = Color::rgb(0xff5fa2);
constexpr double gap = 4;
constexpr double label_height = 24;
constexpr double greatest_card_zoom = 8;
/// Seconds for which an animation that ends is held before it plays again.
constexpr double pause = 0.6;
constexpr std::size_t cards_per_page = 24;

struct Card {
    std::string label;
    SpriteClip clip;
    Vec2 flip{1, 1};
};

std::string lower_case_name(const fs::path& path) {
    std::string name = path.filename().string();
    for (char& letter : name)
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    return name;
}

/// The folder of the game that the file is in, whose names it may use, or else its own.
fs::path folder_for(const fs::path& file) {
    constexpr int most_levels = 8;
    fs::path folder = file.has_parent_path() ? file.parent_path() : ".";
    for (int level = 0; level < most_levels; ++level, folder = (folder / "..").lexically_normal()) {
        if (file_version(folder / "game.json") != 0) return folder;
    }
    return file.has_parent_path() ? file.parent_path() : ".";
}

std::string label_of(StateFlags state, const Vocabulary& vocabulary) {
    std::string label;
    const std::span<const std::string> names = vocabulary.flags("state");
    for (std::size_t bit = 0; bit < names.size(); ++bit) {
        if (state.has(static_cast<StateFlag>(bit))) label += (label.empty() ? "" : ", ") + names[bit];
    }
    return label.empty() ? "(no flags)" : label;
}

Result<std::vector<Card>> sprite_cards(Assets& assets, const std::string& name) {
    TW_LET(clip, assets.load_sprite(name));
    std::vector<Card> cards;
    for (const SpriteAnimation& animation : clip.sheet->animations) {
        cards.push_back({animation.name().empty() ? name : animation.name(), {clip.sheet, &animation}});
    }
    return cards;
}

Result<std::vector<Card>> character_cards(Assets& assets, const std::string& name) {
    TW_LET(character, assets.load_character(name));
    std::vector<StateFlags> states;
    for (const CharacterBinding& binding : character->bindings()) states.push_back(binding.when);
    // One mirrored state shows whether it turns about the right point.
    if (!states.empty() && !std::ranges::contains(states, states.front() | character->mirror_when)) {
        states.push_back(states.front() | character->mirror_when);
    }

    std::vector<Card> cards;
    for (const StateFlags state : states) {
        const CharacterBinding chosen = *character->choose(state);
        cards.push_back({label_of(state, assets.vocabulary()),
                         *assets.find_sprite(chosen.sprite),
                         {chosen.flip_x ? -1.0 : 1.0, chosen.flip_y ? -1.0 : 1.0}});
    }
    return cards;
}

/// The box around every frame of a card, from its pivot.
Rect extent_of(const Card& card) {
    Rect extent;
    for (const std::uint32_t index : card.clip.animation->frames()) {
        const SpriteFrame& frame = card.clip.sheet->frames[index];
        const Rect canvas = Rect::between(-frame.pivot, frame.size.as<double>() - frame.pivot);
        extent = extent.merged(Affine::from({}, 0, card.flip).bounds(canvas));
    }
    return extent;
}

class Preview {
public:
    Preview(Game& game, std::string name, bool is_character)
        : game_(game), name_(std::move(name)), is_character_(is_character) {}

    /// Reads the cards, at first and after each reload.
    Result<> refresh() {
        Assets& assets = game_.context().assets;
        if (generation_ == assets.generation()) return {};
        TW_LET(cards, is_character_ ? character_cards(assets, name_) : sprite_cards(assets, name_));
        cards_ = std::move(cards);
        extent_ = {};
        for (const Card& card : cards_) extent_ = extent_.merged(extent_of(card));
        generation_ = assets.generation();
        return {};
    }

    void read_keys() {
        const std::size_t pages =
            std::max<std::size_t>(1, (cards_.size() + cards_per_page - 1) / cards_per_page);
        if (game_.input().pressed("right")) page_ += 1;
        if (game_.input().pressed("left")) page_ += pages - 1;
        page_ %= pages;
        if (game_.input().pressed("cancel")) game_.quit();
    }

    void draw(DrawList& list) const {
        const auto rest = std::span(cards_).subspan(std::min(page_ * cards_per_page, cards_.size()));
        const auto shown = rest.first(std::min(rest.size(), cards_per_page));
        if (shown.empty()) return;
        const auto count = static_cast<int>(shown.size());
        const int columns = std::min(count, static_cast<int>(std::ceil(std::sqrt(1.5 * count))));
        const int rows = (count + columns - 1) / columns;
        const Vec2i cell{sheet_size.x / columns, sheet_size.y / rows};
        for (int index = 0; index < count; ++index) {
            const Recti area{index % columns * cell.x, index / columns * cell.y, cell.x, cell.y};
            draw_card(list, shown[index], area.as<double>().grown(-gap / 2));
        }
    }

private:
    void draw_card(DrawList& list, const Card& card, const Rect& area) const {
        list.rectangle(area, {.color = card_color});
        list.text(card.label, {.position = {area.center().x, area.bottom() - label_height / 2},
                               .wrap = area.width,
                               .align = TextAlign::center,
                               .vertical_align = VerticalAlign::middle});

        const Rect stage = Rect{area.x, area.y, area.width, area.height - label_height}.grown(-gap);
        const double fit =
            std::min({stage.width / extent_.width, stage.height / extent_.height, greatest_card_zoom});
        const double zoom = fit >= 1 ? std::floor(fit) : fit;
        const Vec2 exact = stage.center() - extent_.center() * zoom;
        const Vec2 pivot{std::round(exact.x), std::round(exact.y)};

        const SpriteFrame& frame =
            card.clip.frame_at(std::fmod(game_.world().time(), card.clip.animation->length() + pause));
        list.sprite(card.clip.image(), {.position = pivot,
                                        .source = frame.source,
                                        .pivot = frame.source_pivot(),
                                        .scale = card.flip * zoom});
        list.rectangle(Rect::around(pivot, {2, 2}), {.color = pivot_color});
    }

    Game& game_;
    std::string name_;
    bool is_character_;
    std::optional<std::uint64_t> generation_;
    std::vector<Card> cards_;
    Rect extent_;  ///< Of all the cards together, so that they share one zoom and one floor.
    std::size_t page_ = 0;
};

/// A character may use the flags and the names of the game around it, whose other mistakes do not matter
/// here.
void learn_names(Assets& assets) {
    std::ignore = assets.scan();
    const Document* const settings = assets.find_document("game", "game");
    if (settings == nullptr) return;
    for (const Value& flag : settings->value["flags"].items()) {
        if (flag.text()) std::ignore = assets.vocabulary().add_flag("state", *flag.text());
    }
}

}  // namespace

bool is_previewed(const fs::path& path) {
    const std::string name = lower_case_name(path);
    for (const std::string_view suffix :
         {".png", ".jpg", ".jpeg", ".gif", ".ase", ".aseprite", ".sprite.json", ".character.json"}) {
        if (name.ends_with(suffix)) return true;
    }
    // Tiled and Aseprite both save plain JSON.
    const std::string text = name.ends_with(".json") ? read_file(path).value_or("") : "";
    return text.contains("\"frames\"") && !text.contains("\"tilewidth\"");
}

Result<std::unique_ptr<Game>> open_preview(const fs::path& path) {
    const fs::path folder = folder_for(path);
    std::error_code ignored;
    const std::string name = fs::absolute(path, ignored)
                                 .lexically_normal()
                                 .lexically_relative(fs::absolute(folder, ignored).lexically_normal())
                                 .generic_string();
    TW_LET(game, Game::make({.title = path.filename().string(),
                             .size = sheet_size,
                             .background = sheet_color,
                             .folder = folder}));
    const bool is_character = lower_case_name(path).ends_with(".character.json");
    if (is_character) learn_names(game->context().assets);

    const auto preview = std::make_shared<Preview>(*game, name, is_character);
    TW_TRY(preview->refresh());
    game->on_frame([preview] { return preview->refresh(); });
    game->on_tick([preview] { preview->read_keys(); });
    game->on_draw([preview](DrawList& list) { preview->draw(list); });
    return std::move(game);
}

}  // namespace tw::detail
