#include "clip_source.hpp"

namespace tw::detail {

const float* ClipSource::fetch(int channel, std::int64_t first, std::span<float> scratch) const {
    if (stream_) {
        stream_->copy(channel, first, scratch);
        return scratch.data();
    }
    const float* samples = clip_->channels[channel].data();
    const std::int64_t end = loop_ ? format_.loop_end : format_.frames;
    const std::int64_t count = std::ssize(scratch);
    std::int64_t at = first;
    if (loop_ && at >= end) at = format_.loop_start + (at - end) % (end - format_.loop_start);
    if (at >= 0 && at + count <= end) return samples + at;

    std::ranges::fill(scratch, 0.0F);
    std::int64_t filled = std::max<std::int64_t>(-at, 0);
    at += filled;
    while (filled < count && at < end) {
        const std::int64_t run = std::min(count - filled, end - at);
        std::copy_n(samples + at, run, &scratch[filled]);
        filled += run;
        at = loop_ ? format_.loop_start : end;
    }
    return scratch.data();
}

Rendered ClipSource::render(std::size_t frames, double pitch, int output_rate, Workspace& workspace) {
    const double ratio = std::min(pitch * format_.sample_rate / output_rate, largest_step);
    const auto step = static_cast<std::uint64_t>(std::llround(ratio * one_frame));
    const bool aligned = step == one_frame && fraction_ == 0;
    const SincKernel& kernel = sinc_kernel(ratio);
    const std::size_t padded = (frames + resampled_together - 1) / resampled_together * resampled_together;
    const auto reach = static_cast<std::int64_t>(aligned ? 0 : kernel.taps / 2 - 1);
    const std::size_t needed =
        aligned ? frames : ((fraction_ + (padded - 1) * step) >> position_bits) + kernel.taps;
    if (stream_ && !stream_->has(frame_ - reach + static_cast<std::int64_t>(needed))) return {};

    Rendered rendered;
    for (int channel = 0; channel < format_.channels; ++channel) {
        const std::span<float> output = workspace.voice.channels[channel];
        if (aligned) {
            rendered.channels[channel] = fetch(channel, frame_, output.first(needed));
        } else {
            const float* window = fetch(channel, frame_ - reach, std::span(workspace.window).first(needed));
            resample(kernel, window, fraction_, step, output.data(), padded);
            rendered.channels[channel] = output.data();
        }
    }
    rendered.channels[1] = rendered.channels[format_.channels - 1];

    const std::uint64_t moved = fraction_ + frames * step;
    frame_ += static_cast<std::int64_t>(moved >> position_bits);
    fraction_ = moved % one_frame;
    if (stream_) stream_->release_before(frame_ - static_cast<std::int64_t>(most_taps));
    rendered.finished =
        stream_ ? stream_->ended_before(frame_ - reach) : !loop_ && frame_ - reach >= format_.frames;
    return rendered;
}

}  // namespace tw::detail
