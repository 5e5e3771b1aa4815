#include <tickwork/platform/speaker.hpp>

#include <array>

#include "sdl.hpp"

namespace tw {
namespace {

constexpr int channels = 2;
constexpr int frame_bytes = channels * sizeof(float);
constexpr int frames_at_once = 1024;

class SdlSpeaker final : public Speaker {
public:
    explicit SdlSpeaker(SampleSource source) : source_(std::move(source)) {}

    Result<> start() {
        if (!audio_.running()) return detail::sdl_failure("play sound");
        const SDL_AudioSpec spec{SDL_AUDIO_F32, channels, source_.sample_rate};
        stream_.reset(SDL_OpenAudioDeviceStream(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &spec, supply, this));
        if (!stream_ || !SDL_ResumeAudioStreamDevice(stream_.get())) return detail::sdl_failure("play sound");
        return {};
    }

private:
    static void SDLCALL supply(void* user, SDL_AudioStream* stream, int wanted_bytes, int /*total_bytes*/) {
        auto& speaker = *static_cast<SdlSpeaker*>(user);
        for (int left = (wanted_bytes + frame_bytes - 1) / frame_bytes; left > 0; left -= frames_at_once) {
            const int frames = std::min(left, frames_at_once);
            speaker.source_.pull(std::span(speaker.samples_).first(frames * channels));
            SDL_PutAudioStreamData(stream, speaker.samples_.data(), frames * frame_bytes);
        }
    }

    detail::SdlSubsystem audio_{SDL_INIT_AUDIO};
    SampleSource source_;
    std::array<float, frames_at_once * channels> samples_{};
    /// Last, since destroying it is what waits for the audio thread.
    detail::SdlOwned<SDL_AudioStream> stream_;
};

}  // namespace

Result<std::unique_ptr<Speaker>> Speaker::open(SampleSource source) {
    if (!source.pull)
        return fail(ErrorCode::invalid_argument, "a speaker needs something to pull samples from");
    auto speaker = std::make_unique<SdlSpeaker>(std::move(source));
    TW_TRY(speaker->start());
    return speaker;
}

}  // namespace tw
