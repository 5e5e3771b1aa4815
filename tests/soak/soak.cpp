#include "soak.hpp"

#include <malloc.h>
#include <tickwork/audio/mixer.hpp>
#include <tickwork/input/mapper.hpp>

#include <algorithm>
#include <print>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
extern "C" std::size_t __sanitizer_get_current_allocated_bytes();  // NOLINT(readability-identifier-naming)
#endif

namespace tw::test {
namespace {

constexpr int rounds = 10;
/// Caches and saves differ by this much from one moment to another.
constexpr std::size_t heap_slack = std::size_t{128} << 10;

std::size_t heap_in_use() {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    return __sanitizer_get_current_allocated_bytes();
#else
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#endif
}

class Monkey {
public:
    Monkey(Game& game, std::uint64_t seed) : game_(game), random_(seed) {}

    [[nodiscard]] Result<> play(std::int64_t ticks) {
        while (ticks > 0) {
            TW_TRY(hold_actions());
            if (random_.chance(0.1)) use_devices();
            // The inspector can pause the game.
            game_.set_paused(false);
            TW_LET(done, game_.advance(random_.uniform(0.5, 2) / game_.settings().world.tick_rate));
            ticks -= done;
            if (random_.chance(0.02)) game_.mixer().render(samples_);
            if (random_.chance(0.004)) TW_TRY(game_.picture());
            if (random_.chance(0.002)) TW_TRY(jump());
        }
        return {};
    }

private:
    [[nodiscard]] Result<> hold_actions() {
        InputMapper& mapper = game_.mapper();
        for (const ActionSlot slot : mapper.actions().slots()) {
            if (!random_.chance(0.06)) continue;
            const std::string& name = mapper.actions().names()[slot.index];
            if (slot.kind == ActionKind::vector) {
                // It leans to the right, where most levels lead.
                TW_TRY(mapper.inject(name, Vec2{random_.uniform(-1, 2), random_.uniform(-1, 1)}));
            } else {
                TW_TRY(mapper.inject(name, random_.chance(name == "pause" || name == "rewind" ? 0.02 : 0.4)));
            }
        }
        return {};
    }

    void use_devices() {
        InputMapper& mapper = game_.mapper();
        const auto key = static_cast<Key>(random_.integer(0, static_cast<int>(Key::menu)));
        const Vec2 size = game_.size().as<double>();
        mapper.feed(MouseMoveEvent{{random_.uniform(0, size.x), random_.uniform(0, size.y)}});
        mapper.feed(MouseButtonEvent{.down = random_.chance(0.2)});
        mapper.feed(KeyEvent{key, true});
        mapper.feed(KeyEvent{key, false});
    }

    /// Goes to another moment or another scene.
    [[nodiscard]] Result<> jump() {
        const std::int64_t back = std::min<std::int64_t>(random_.integer(1, 30), game_.past_ticks());
        switch (random_.integer(0, 4)) {
            case 0: return back > 0 ? game_.rewind(back).transform([](std::int64_t) {}) : Result<>();
            case 1:
                return game_.rollback(back,
                                      [](std::int64_t, InputFrame& frame) { frame.players[0].held = 0; });
            case 2: return save();
            case 3: return saved_.empty() ? save() : load();
            default: enter_any_scene(); return {};
        }
    }

    [[nodiscard]] Result<> save() {
        TW_LET(bytes, game_.save_bytes());
        saved_ = std::move(bytes);
        saved_hash_ = game_.hash();
        return {};
    }

    [[nodiscard]] Result<> load() {
        TW_TRY(game_.load_bytes(saved_));
        if (game_.hash() != saved_hash_) return fail(ErrorCode::diverged, "a save came back changed");
        return {};
    }

    /// Random play alone would never reach the later levels.
    void enter_any_scene() {
        const auto names = game_.scenes().names();
        if (names.empty()) return;
        const std::string& name = names[random_.next() % names.size()];
        if (!game_.scenes().find(Name(name))->overlay) game_.go_to(name, {.whole_stack = true});
    }

    Game& game_;
    Random random_;
    std::array<float, 1024> samples_{};
    std::string saved_;
    std::uint64_t saved_hash_ = 0;
};

/// Scenes differ in size, so the heap is always measured in the same one.
Result<std::size_t> heap_at(Game& game, const GameSnapshot& moment) {
    TW_LET(present, game.save_bytes());
    // The journal lets go of the saves of an abandoned future only at the next load.
    TW_TRY(game.restore(moment));
    TW_TRY(game.load_bytes(present));
    TW_TRY(game.restore(moment));
    game.mapper().clear_injected();
    TW_TRY(game.step());
    const std::size_t used = heap_in_use();
    TW_TRY(game.load_bytes(present));
    return used;
}

/// Has the game reserve what it does at the first picture, and for rewinding each scene at each usual depth.
Result<> warm_up(Game& game, const GameSnapshot& opening) {
    constexpr int deepest = 3;
    TW_TRY(game.picture());
    for (const std::string& scene : game.scenes().names()) {
        game.go_to(scene);
        for (int depth = 0; depth < deepest; ++depth) {
            TW_TRY(game.step());
            game.push(scene);
        }
        TW_TRY(game.restore(opening));
    }
    return {};
}

}  // namespace

Result<> soak(Game& game, std::int64_t ticks, std::uint64_t seed) {
    game.context().log.set_level(LogLevel::error);
    TW_TRY(game.start());
    TW_LET(opening, game.snapshot());
    TW_TRY(warm_up(game, opening));
    Monkey monkey(game, seed);
    std::array<std::size_t, rounds> heaps{};
    for (int round = 0; round < rounds; ++round) {
        TW_TRY(monkey.play(ticks / rounds));
        TW_LET(heap, heap_at(game, opening));
        heaps[round] = heap;
        std::println("ticks={} heap={} scene={}", ticks / rounds * (round + 1), heap, game.scene_text());
        std::fflush(stdout);
    }
    const std::size_t early = std::ranges::max(std::span(heaps).first(rounds / 2));
    const std::size_t late = std::ranges::min(std::span(heaps).last(2));
    if (late > early + heap_slack)
        return fail(ErrorCode::limit, "the heap grew from {} to {} bytes", early, late);
    return {};
}

}  // namespace tw::test
