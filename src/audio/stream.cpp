#include "stream.hpp"

#include <bit>

namespace tw::detail {
namespace {

constexpr std::int64_t piece_frames = 1024;
constexpr unsigned smallest_ring = 1U << 16;
/// A file cut short can leave a loop of a few frames, which must not hold up the game.
constexpr int most_seeks_at_once = 32;

}  // namespace

SoundStream::SoundStream(SoundDecoder decoder, const SoundFormat& format, bool loop)
    : decoder_(std::move(decoder)),
      format_(format),
      loop_(loop),
      capacity_(std::bit_ceil(std::max<unsigned>(format.sample_rate, smallest_ring))) {
    for (int channel = 0; channel < format.channels; ++channel) ring_[channel].resize(capacity_);
}

bool SoundStream::decode_piece() {
    std::array<float, 2 * piece_frames> piece;
    const std::int64_t wanted = loop_ ? std::min(piece_frames, format_.loop_end - file_frame_) : piece_frames;
    const std::int64_t frames = decoder_.read(std::span(piece).first(wanted * format_.channels));
    const std::int64_t first = written_.load();
    for (int channel = 0; channel < format_.channels; ++channel) {
        for (std::int64_t frame = 0; frame < frames; ++frame) {
            ring_[channel][(first + frame) & (capacity_ - 1)] =
                tamed(piece[frame * format_.channels + channel]);
        }
    }
    file_frame_ += frames;
    written_.store(first + frames);
    return frames > 0;
}

void SoundStream::fill() {
    int seeks = 0;
    while (!ended_.load() && written_.load() + piece_frames <= oldest_.load() + capacity_ &&
           seeks < most_seeks_at_once) {
        if (decode_piece()) continue;
        const bool repeats = loop_ && file_frame_ > format_.loop_start && decoder_.seek(format_.loop_start);
        ended_.store(!repeats);
        file_frame_ = format_.loop_start;
        ++seeks;
    }
}

void SoundStream::copy(int channel, std::int64_t first, std::span<float> into) const {
    std::ranges::fill(into, 0.0F);
    const std::int64_t end = std::min(first + std::ssize(into), written_.load());
    for (std::int64_t frame = std::max<std::int64_t>(first, 0); frame < end;) {
        const std::int64_t at = frame & (capacity_ - 1);
        const std::int64_t count = std::min(end - frame, capacity_ - at);
        std::copy_n(&ring_[channel][at], count, &into[frame - first]);
        frame += count;
    }
}

}  // namespace tw::detail
