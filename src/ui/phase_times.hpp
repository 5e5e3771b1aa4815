#pragma once

#include <tickwork/core/text.hpp>

#include <chrono>
#include <span>

namespace tw::detail {

/// The recent average time of each phase of a tick, from a world's `phase_observer`.
class PhaseTimes {
public:
    struct Phase {
        Text<24> name;
        double seconds = 0;
    };

    /// Ends the running phase and begins the named one, if any.
    void begin(std::string_view name) {
        const auto now = std::chrono::steady_clock::now();
        if (running_) {
            const double taken = std::chrono::duration<double>(now - since_).count();
            running_->seconds =
                running_->seconds == 0 ? taken : running_->seconds + (taken - running_->seconds) * weight;
        }
        running_ = name.empty() ? nullptr : find(name);
        since_ = now;
    }

    [[nodiscard]] std::span<const Phase> phases() const { return std::span(phases_).first(count_); }

private:
    /// The share of the average that the newest tick has.
    static constexpr double weight = 0.05;

    Phase* find(std::string_view name) {
        for (Phase& phase : std::span(phases_).first(count_)) {
            if (phase.name.view() == name) return &phase;
        }
        const bool added = count_ < phases_.size() && phases_[count_].name.assign(name);
        return added ? &phases_[count_++] : nullptr;
    }

    std::array<Phase, 12> phases_{};
    std::size_t count_ = 0;
    Phase* running_ = nullptr;
    std::chrono::steady_clock::time_point since_;
};

}  // namespace tw::detail
