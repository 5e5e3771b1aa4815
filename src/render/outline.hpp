#pragma once

#include "recorder.hpp"

namespace tw::detail {

/// Gathers the edges of one figure, in the target's pixels. Those that no command takes are given back.
class Outline {
public:
    explicit Outline(DrawRecorder& recorder) : recorder_(recorder), first_(recorder.edges().size()) {}
    Outline(const Outline&) = delete;
    Outline& operator=(const Outline&) = delete;
    ~Outline() {
        if (!taken_) recorder_.edges().resize(first_);
    }

    void add_edge(Vec2 from, Vec2 to);
    /// Adds a convex piece to the figure or, with a `winding` of -1, cuts it out of one that holds it.
    void add_convex(std::span<const Vec2> corners, int winding = 1);

    /// The pixels it may cover; empty if it cannot be drawn.
    [[nodiscard]] Recti box() const;
    /// Leaves the edges in the list, for a command.
    [[nodiscard]] EdgeRange take();
    /// Adds the command that fills it.
    void fill(const Style& style);

private:
    DrawRecorder& recorder_;
    std::size_t first_;
    Vec2 min_{max_coordinate, max_coordinate};
    Vec2 max_{-max_coordinate, -max_coordinate};
    bool broken_ = false;
    bool taken_ = false;
};

}  // namespace tw::detail
