#include "playback.hpp"

namespace tw::detail {
namespace {

/// Names joined by commas, without allocating.
class NameList {
public:
    void add(std::string_view name) {
        const std::string_view separator = size_ == 0 ? "" : ", ";
        if (size_ + separator.size() + name.size() + 3 > text_.size()) return;
        size_ +=
            format_into(std::span(text_).subspan(size_), "{}'{}'", std::make_format_args(separator, name))
                .size();
    }
    [[nodiscard]] std::string_view text() const { return {text_.data(), size_}; }

private:
    std::array<char, 256> text_{};
    std::size_t size_ = 0;
};

bool is_sound(std::span<const Replay::Change> changes, std::size_t channels) {
    return std::ranges::is_sorted(changes, {}, &Replay::Change::tick) &&
           std::ranges::all_of(changes,
                               [&](const Replay::Change& change) { return change.channel < channels; });
}

}  // namespace

Result<> validate(const Replay& replay) {
    NameIndex parts;
    for (const std::string& part : replay.parts) TW_TRY(parts.add(part));
    const bool sound = parts.texts().size() == replay.parts.size() && replay.parts.size() <= max_hash_parts &&
                       is_sound(replay.input, FrameWords().size()) &&
                       is_sound(replay.hashes, replay.parts.size()) &&
                       std::ranges::is_sorted(replay.files, {}, &Replay::FileEvent::tick);
    if (!sound) return fail(ErrorCode::bad_data, "the replay's ticks or channels are out of order or range");
    return {};
}

Playback::Playback(Replay replay)
    : replay_(std::move(replay)),
      input_(FrameWords().size(), std::move(replay_.input)),
      hashes_(max_hash_parts, std::move(replay_.hashes)) {
    for (const std::string& part : replay_.parts) std::ignore = parts_.add(part);
}

InputFrame Playback::frame(std::int64_t tick, const Actions& actions) {
    input_.move_to_tick(tick);
    const bool same_actions = std::ranges::equal(actions.names(), replay_.actions.names());
    return same_actions ? input_.frame() : actions.adopt(input_.frame(), replay_.actions);
}

std::span<const Replay::FileEvent> Playback::files_after(std::int64_t tick) const {
    return std::ranges::equal_range(replay_.files, static_cast<std::uint32_t>(tick), {},
                                    &Replay::FileEvent::tick);
}

Result<> Playback::verify(const Game& game) {
    const std::int64_t tick = game.ticks();
    const std::int64_t period = replay_.hash_period;
    if (period == 0 || tick % period != 0) return {};
    hashes_.move_to_tick(tick);

    NameList differing;
    std::array<std::uint64_t, max_hash_parts> values{};
    game.hash_parts([&](std::string_view name, std::uint64_t hash) {
        if (const auto channel = parts_.find(name)) {
            values[*channel] ^= short_hash(hash);
        } else {
            differing.add(name);
        }
    });
    for (std::size_t channel = 0; channel < replay_.parts.size(); ++channel) {
        if (values[channel] != hashes_.values()[channel]) differing.add(replay_.parts[channel]);
    }
    if (differing.text().empty()) return {};
    if (period == 1) {
        return fail(ErrorCode::diverged, "the run diverges from the replay at tick {}, in {}", tick,
                    differing.text());
    }
    return fail(ErrorCode::diverged, "the run diverges from the replay after tick {} and by tick {}, in {}",
                tick - period, tick, differing.text());
}

}  // namespace tw::detail
