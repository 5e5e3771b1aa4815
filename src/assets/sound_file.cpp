#include <sndfile.h>
#include <tickwork/assets/sound_file.hpp>

#include <algorithm>
#include <array>
#include <cstdio>

namespace tw {
namespace {

/// An MP3 packet borrows up to 511 bytes from those before it, and at the lowest bit rate that is over ten of
/// them. Without them it decodes as silence.
constexpr std::int64_t mp3_run_up = 16 * 1152;

/// A file in memory for libsndfile. It is writable if `written` is set.
struct MemoryFile {
    std::string_view bytes;
    std::string* written = nullptr;
    sf_count_t position = 0;

    static MemoryFile& from(void* user) { return *static_cast<MemoryFile*>(user); }
    static sf_count_t length(void* user) { return std::ssize(from(user).bytes); }
    static sf_count_t tell(void* user) { return from(user).position; }

    static sf_count_t seek(sf_count_t offset, int whence, void* user) {
        const sf_count_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? tell(user) : length(user);
        if (offset < -base || offset > SF_COUNT_MAX - base) return -1;
        return from(user).position = base + offset;
    }

    static sf_count_t read(void* into, sf_count_t count, void* user) {
        MemoryFile& file = from(user);
        if (count <= 0 || file.position >= length(user)) return 0;
        const auto copied =
            static_cast<sf_count_t>(file.bytes.copy(static_cast<char*>(into), count, file.position));
        file.position += copied;
        return copied;
    }

    static sf_count_t write(const void* data, sf_count_t count, void* user) {
        MemoryFile& file = from(user);
        if (!file.written) return 0;
        file.written->resize(std::max(length(user), file.position + count));
        file.written->replace(file.position, count, static_cast<const char*>(data), count);
        file.bytes = *file.written;
        file.position += count;
        return count;
    }

    using Handle = std::unique_ptr<SNDFILE, int (*)(SNDFILE*)>;

    Handle open(int mode, SF_INFO& info) {
        SF_VIRTUAL_IO calls{length, seek, read, write, tell};
        return {sf_open_virtual(&calls, mode, &info, this), sf_close};
    }
};

Result<SoundFormat> read_format(SNDFILE* handle, const SF_INFO& info) {
    if (!handle) {
        return fail(ErrorCode::bad_data, "not a readable WAV, Ogg, FLAC or MP3 file: {}",
                    sf_strerror(nullptr));
    }
    if (info.channels > 2) {
        return fail(ErrorCode::unsupported, "it has {} channels; export it as mono or stereo", info.channels);
    }
    if (info.samplerate < lowest_sample_rate || info.samplerate > highest_sample_rate) {
        return fail(ErrorCode::limit, "its sample rate is {} Hz; it must be from {} to {}", info.samplerate,
                    lowest_sample_rate, highest_sample_rate);
    }
    SoundFormat format{.sample_rate = info.samplerate, .channels = info.channels, .frames = info.frames};
    SF_INSTRUMENT instrument{};
    if (sf_command(handle, SFC_GET_INSTRUMENT, &instrument, sizeof instrument) && instrument.loop_count > 0) {
        const auto& loop = instrument.loops[0];
        if (loop.start < loop.end && loop.end <= info.frames) {
            format.loop_start = loop.start;
            format.loop_end = loop.end;
        }
    }
    return format;
}

}  // namespace

struct SoundDecoder::Source {
    MemoryFile file;
    MemoryFile::Handle handle{nullptr, sf_close};
    std::int64_t run_up = 0;  ///< Frames to decode before the one sought.
};

SoundDecoder::SoundDecoder(std::unique_ptr<Source> source, SoundFormat format)
    : source_(std::move(source)), format_(format) {}
SoundDecoder::SoundDecoder(SoundDecoder&&) noexcept = default;
SoundDecoder& SoundDecoder::operator=(SoundDecoder&&) noexcept = default;
SoundDecoder::~SoundDecoder() = default;

Result<SoundDecoder> SoundDecoder::open(std::string_view bytes, std::string_view file) {
    auto source = std::make_unique<Source>(MemoryFile{.bytes = bytes});
    SF_INFO info{};
    source->handle = source->file.open(SFM_READ, info);
    auto format = read_format(source->handle.get(), info);
    if (!format) return fail(std::move(format).error().at("{}", file));
    if ((info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG) source->run_up = mp3_run_up;
    return SoundDecoder(std::move(source), *format);
}

std::int64_t SoundDecoder::read(std::span<float> samples) {
    const sf_count_t room = std::ssize(samples) / format_.channels;
    return std::clamp<sf_count_t>(sf_readf_float(source_->handle.get(), samples.data(), room), 0, room);
}

bool SoundDecoder::seek(std::int64_t frame) {
    std::int64_t at = std::max<std::int64_t>(frame - source_->run_up, 0);
    if (frame < 0 || sf_seek(source_->handle.get(), at, SEEK_SET) != at) return false;
    std::array<float, 2048> skipped;
    while (at < frame) {
        const std::int64_t samples = std::min<std::int64_t>((frame - at) * format_.channels, skipped.size());
        const std::int64_t frames = read(std::span(skipped).first(samples));
        if (frames == 0) return false;
        at += frames;
    }
    return true;
}

Result<std::string> encode_wav(std::span<const float> samples, int channels, int sample_rate) {
    if (channels < 1 || samples.size() % channels != 0) {
        return fail(ErrorCode::invalid_argument, "{} samples are not whole frames of {} channels",
                    samples.size(), channels);
    }
    std::string bytes;
    MemoryFile file{.written = &bytes};
    SF_INFO info{.samplerate = sample_rate, .channels = channels, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    MemoryFile::Handle handle = file.open(SFM_WRITE, info);
    if (!handle) return fail(ErrorCode::invalid_argument, "cannot make a WAV file: {}", sf_strerror(nullptr));
    sf_command(handle.get(), SFC_SET_CLIPPING, nullptr, SF_TRUE);
    sf_write_float(handle.get(), samples.data(), std::ssize(samples));
    handle.reset();
    return bytes;
}

}  // namespace tw
