#include "score_source.hpp"

#include <limits>

namespace tw::detail {

std::int64_t ScoreSource::start_notes(int rate) {
    constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();
    const auto frame_at = [&](double seconds) -> std::int64_t { return std::llround(seconds * rate); };
    const auto start_of = [&](const ScoreNote& note) { return frame_at(note.start); };
    const auto spareness = [](const Oscillator& each) { return each.sounding() ? each.age() : never; };
    const std::vector<ScoreNote>& notes = score_->notes;

    const std::int64_t end = loop_ ? frame_at(score_->loop_end) : never;
    if (frame_ >= end) {
        frame_ = frame_at(score_->loop_start);
        next_note_ = std::ranges::lower_bound(notes, frame_, {}, start_of) - notes.begin();
    }
    for (; next_note_ < notes.size() && start_of(notes[next_note_]) <= frame_; ++next_note_) {
        const ScoreNote& note = notes[next_note_];
        *std::ranges::max_element(oscillators_, {}, spareness) =
            Oscillator(score_->patches[note.patch], note, rate, next_note_);
    }
    return std::min(next_note_ < notes.size() ? start_of(notes[next_note_]) : never, end) - frame_;
}

Rendered ScoreSource::render(std::size_t frames, double pitch, int output_rate, Workspace& workspace) {
    auto& [left, right] = workspace.voice.channels;
    std::fill_n(left.begin(), frames, 0.0F);
    std::fill_n(right.begin(), frames, 0.0F);
    for (std::size_t done = 0; done < frames;) {
        const auto run = std::min<std::size_t>(start_notes(output_rate), frames - done);
        for (Oscillator& oscillator : oscillators_) {
            oscillator.add_to(std::span(left).subspan(done, run), std::span(right).subspan(done, run), pitch);
        }
        done += run;
        frame_ += static_cast<std::int64_t>(run);
    }
    const bool played_out =
        !loop_ && next_note_ == score_->notes.size() && frame_ >= std::llround(score_->length * output_rate);
    return {{left.data(), right.data()},
            played_out && std::ranges::none_of(oscillators_, &Oscillator::sounding)};
}

}  // namespace tw::detail
