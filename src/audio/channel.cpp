#include "channel.hpp"

namespace tw::detail {

void MixerChannel::start(bool loop, std::int64_t delay_frames) {
    const auto& data = sound->content().data;
    if (const auto* score = std::get_if<Score>(&data)) {
        source_.emplace(std::in_place_type<ScoreSource>, *score, loop);
    } else if (const auto* clip = std::get_if<Clip>(&data)) {
        source_.emplace(ClipSource(*clip, loop));
    } else {
        source_.emplace(ClipSource(*stream, std::get<EncodedClip>(data).format));
    }
    delay_ = delay_frames;
    state.store(State::ready);
}

void MixerChannel::stop(double seconds) {
    // One that was never heard needs no fade, so a mixer that nobody listens to never clogs.
    State expected = State::ready;
    if (!state.compare_exchange_strong(expected, State::finished)) fade.aim(0, seconds);
}

void MixerChannel::reclaim() {
    if (state.load() != State::finished) return;
    stream.reset();
    sound.reset();
    state.store(State::free);
}

std::array<float, 2> MixerChannel::gains(double group_gain) const {
    const auto gain = static_cast<float>(volume.value() * fade.value() * group_gain);
    const auto [left, right] = pan_gains(static_cast<float>(pan.value()));
    return {gain * left, gain * right};
}

bool MixerChannel::mix_into(StereoBlock& bus, std::size_t frames, std::array<double, 2> group_gain, int rate,
                            Workspace& workspace) {
    const std::size_t waited = std::min<std::size_t>(delay_, frames);
    delay_ -= static_cast<std::int64_t>(waited);
    frames -= waited;
    if (frames == 0) {
        if (stopping()) state.store(State::finished);
        return true;
    }

    const auto from = gains(group_gain[0]);
    for (Glide* glide : {&volume, &pitch, &pan, &fade}) glide->advance(static_cast<double>(frames) / rate);
    const auto to = gains(group_gain[1]);
    const Rendered rendered = std::visit(
        [&](auto& source) { return source.render(frames, pitch.value(), rate, workspace); }, *source_);
    const bool has_samples = rendered.channels[0] != nullptr;
    for (std::size_t side = 0; has_samples && side < bus.channels.size(); ++side) {
        add_ramped(rendered.channels[side], from[side], to[side], &bus.channels[side][waited], frames);
    }
    if (rendered.finished || (stopping() && fade.value() == 0)) state.store(State::finished);
    return has_samples;
}

}  // namespace tw::detail
