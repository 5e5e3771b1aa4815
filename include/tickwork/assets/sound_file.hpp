#pragma once

#include <tickwork/core/error.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace tw {

inline constexpr int lowest_sample_rate = 1000;
inline constexpr int highest_sample_rate = 384000;

struct SoundFormat {
    int sample_rate = 48000;
    int channels = 1;
    /// As the file's header claims; reading may end sooner.
    std::int64_t frames = 0;
    /// The loop that the file marks, its end not included; both zero if it marks none.
    std::int64_t loop_start = 0;
    std::int64_t loop_end = 0;
};

/// Reads a mono or stereo WAV, Ogg (Vorbis or Opus), FLAC or MP3 file piece by piece.
class SoundDecoder {
public:
    /// `bytes` must outlive the decoder. Errors are placed in `file`.
    [[nodiscard]] static Result<SoundDecoder> open(std::string_view bytes, std::string_view file = {});
    SoundDecoder(SoundDecoder&&) noexcept;
    SoundDecoder& operator=(SoundDecoder&&) noexcept;
    ~SoundDecoder();

    [[nodiscard]] const SoundFormat& format() const { return format_; }
    /// Fills `samples` with interleaved frames and returns how many frames that was; zero at the end.
    /// Full scale is 1. A damaged file may hold any value, NaN included.
    std::int64_t read(std::span<float> samples);
    /// Makes `frame` the next to be read. False if the file has no such frame.
    bool seek(std::int64_t frame);

private:
    struct Source;

    SoundDecoder(std::unique_ptr<Source> source, SoundFormat format);

    std::unique_ptr<Source> source_;
    SoundFormat format_;
};

/// Interleaved samples as the bytes of a 16-bit WAV file.
[[nodiscard]] Result<std::string> encode_wav(std::span<const float> samples, int channels, int sample_rate);

}  // namespace tw
