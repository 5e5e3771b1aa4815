#pragma once

#include "block.hpp"
#include "content.hpp"
#include "stream.hpp"

namespace tw::detail {

/// Reads a recording, from memory or from a stream, at the output's rate.
class ClipSource {
public:
    ClipSource(const Clip& clip, bool loop) : format_(clip.format), clip_(&clip), loop_(loop) {}
    ClipSource(SoundStream& stream, const SoundFormat& format) : format_(format), stream_(&stream) {}

    [[nodiscard]] Rendered render(std::size_t frames, double pitch, int output_rate, Workspace& workspace);

private:
    /// The frames from `first` on, as many as `scratch` holds: in place if they lie together, else in it.
    [[nodiscard]] const float* fetch(int channel, std::int64_t first, std::span<float> scratch) const;

    SoundFormat format_;
    const Clip* clip_ = nullptr;
    SoundStream* stream_ = nullptr;
    bool loop_ = false;
    std::int64_t frame_ = 0;  ///< Counts on through loops.
    std::uint64_t fraction_ = 0;
};

}  // namespace tw::detail
