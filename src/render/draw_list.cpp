#include <tickwork/render/canvas.hpp>
#include <tickwork/render/draw_list.hpp>

#include "recorder.hpp"
#include "text/typesetter.hpp"

namespace tw {

static_assert(max_target_side == Image::max_side);

DrawList::DrawList(const DrawLimits& limits) : recorder_(std::make_unique<detail::DrawRecorder>(limits)) {}
DrawList::DrawList(DrawList&&) noexcept = default;
DrawList& DrawList::operator=(DrawList&&) noexcept = default;
DrawList::~DrawList() = default;

void DrawList::begin(Vec2i size, Color background) {
    recorder_->begin(size, background);
    if (typesetter_) typesetter_->begin_frame();
}

void DrawList::set_view(const Affine& view) {
    recorder_->view = view;
}

const Affine& DrawList::view() const {
    return recorder_->view;
}

void DrawList::set_clip(Recti area) {
    recorder_->clip = detail::cropped(area, size());
}

void DrawList::reset_clip() {
    recorder_->clip = {0, 0, size().x, size().y};
}

Recti DrawList::clip() const {
    return recorder_->clip;
}

Rect DrawList::visible_area() const {
    if (clip().empty() || view().determinant() == 0) return {};
    const Rect area = view().inverse().bounds(clip().as<double>());
    return is_finite(area.position()) && is_finite(area.size()) ? area : Rect{};
}

void DrawList::barrier() {
    set_channels(recorder_->pass().channels);
}

void DrawList::set_target(Canvas* canvas, std::optional<Color> clear) {
    DrawPass pass{.canvas = canvas,
                  .size = canvas ? canvas->size() : recorder_->frame_size(),
                  .channels = recorder_->pass().channels};
    if (clear) pass.clear = premultiply(*clear);
    if (!recorder_->add_pass(pass)) return;
    set_view({});
    reset_clip();
}

void DrawList::set_channels(ColorChannels channels) {
    recorder_->add_pass({.canvas = recorder_->pass().canvas, .size = size(), .channels = channels});
}

Vec2i DrawList::size() const {
    return recorder_->pass().size;
}

Result<> DrawList::status() const {
    return recorder_->status();
}

const DrawLimits& DrawList::limits() const {
    return recorder_->limits();
}

DrawLimits DrawList::usage() const {
    return recorder_->usage();
}

DrawFrame DrawList::finish() {
    return recorder_->finish();
}

}  // namespace tw
