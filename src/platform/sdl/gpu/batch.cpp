#include "batch.hpp"

#include <array>

namespace tw::detail {
namespace {

constexpr std::size_t max_vertices = 65536;

}  // namespace

Batch::Batch(GpuContext& context) : context_(context) {
    vertices_.reserve(max_vertices);
    indices_.reserve(3 * max_vertices);
}

void Batch::set_state(const BatchState& state) {
    if (state == state_) return;
    flush();
    state_ = state;
}

void Batch::add(std::span<const SDL_Vertex> corners) {
    if (vertices_.size() + corners.size() > max_vertices) flush();
    const int first = static_cast<int>(vertices_.size());
    vertices_.insert(vertices_.end(), corners.begin(), corners.end());
    for (int corner = first + 2; corner < static_cast<int>(vertices_.size()); ++corner) {
        indices_.push_back(first);
        indices_.push_back(corner - 1);
        indices_.push_back(corner);
    }
}

void Batch::add(const Recti& area, const Rectf& texels, const SDL_FColor& color) {
    const Rectf box = area.as<float>();
    add(std::array<SDL_Vertex, 4>{{{{box.x, box.y}, color, {texels.x, texels.y}},
                                   {{box.right(), box.y}, color, {texels.right(), texels.y}},
                                   {{box.right(), box.bottom()}, color, {texels.right(), texels.bottom()}},
                                   {{box.x, box.bottom()}, color, {texels.x, texels.bottom()}}}});
}

void Batch::flush() {
    if (!vertices_.empty() && state_.texture) {
        const bool drawn = SDL_SetTextureBlendMode(state_.texture, state_.blend) &&
                           SDL_SetTextureScaleMode(state_.texture, state_.sampling) &&
                           SDL_RenderGeometry(context_.host, state_.texture, vertices_.data(),
                                              static_cast<int>(vertices_.size()), indices_.data(),
                                              static_cast<int>(indices_.size()));
        if (context_.check(drawn, "draw on the GPU")) ++context_.counts.draw_calls;
    }
    vertices_.clear();
    indices_.clear();
}

}  // namespace tw::detail
