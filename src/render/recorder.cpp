#include "recorder.hpp"

#include <tickwork/render/canvas.hpp>

namespace tw::detail {
namespace {

Result<> check_limit(std::string_view name, int value, int most) {
    if (value >= 1 && value <= most) return {};
    return fail(ErrorCode::invalid_argument, "a draw list's {} must be from 1 to {}, not {}", name, most,
                value);
}

}  // namespace

Result<> check_limits(const DrawLimits& limits) {
    TW_TRY(check_limit("max_commands", limits.max_commands, 1 << 22));
    TW_TRY(check_limit("max_tiles", limits.max_tiles, 1 << 27));
    TW_TRY(check_limit("max_vertices", limits.max_vertices, 1 << 24));
    return check_limit("max_passes", limits.max_passes, 1 << 16);
}

std::optional<TexelMap> texel_map(const Affine& to_target, const Recti& box) {
    if (to_target.determinant() == 0) return std::nullopt;
    const Affine to_texel = to_target.inverse();
    const Vec2 corner = Vec2{box.x + sample_offset, box.y + sample_offset} - to_target.origin;
    const Vec2 origin = to_texel.direction(corner);
    if (!is_placeable(origin) || !is_placeable(to_texel.x_axis) || !is_placeable(to_texel.y_axis)) {
        return std::nullopt;
    }
    const Vec2f start = origin.as<float>();
    const Vec2f per_x = to_texel.x_axis.as<float>();
    const Vec2f per_y = to_texel.y_axis.as<float>();
    return TexelMap{{start.x, per_x.x, per_y.x}, {start.y, per_x.y, per_y.y}};
}

DrawRecorder::DrawRecorder(const DrawLimits& limits) : limits_(limits) {
    if (const Result<> checked = check_limits(limits); !checked) {
        bad_limits_ = checked.error();
        limits_ = {.max_commands = 0, .max_tiles = 0, .max_vertices = 0, .max_passes = 1};
    }
    passes_.reserve(limits_.max_passes);
    commands_.reserve(limits_.max_commands);
    details_.reserve(limits_.max_commands);
    edges_.reserve(limits_.max_vertices);
    cells_ = std::make_unique_for_overwrite<GridCell[]>(limits_.max_tiles);
    sorter_.reserve(limits_.max_commands);

    passes_.emplace_back();
    failure_ = bad_limits_;
    note(ErrorCode::invalid_state, "call DrawList::begin before drawing", std::make_format_args());
}

void DrawRecorder::begin(Vec2i size, Color background) {
    passes_.clear();
    commands_.clear();
    details_.clear();
    edges_.clear();
    sorter_.clear();
    cells_used_ = 0;
    pass_start_ = 0;
    target_image_ = nullptr;
    failure_ = bad_limits_;

    if (Result<> checked = Image::check_size(size.x, size.y); !checked) {
        if (!failure_) failure_ = std::move(checked).error().during("beginning a frame");
        size = {};
    }
    passes_.push_back({.size = size, .clear = premultiply(background)});
    view = {};
    clip = {0, 0, size.x, size.y};
}

bool DrawRecorder::add_pass(const DrawPass& pass) {
    if (passes_.size() == static_cast<std::size_t>(limits_.max_passes)) {
        overflow("max_passes", limits_.max_passes, "barriers and changes of target or channels");
        return false;
    }
    close_pass();
    sorter_.clear();
    pass_start_ = commands_.size();
    passes_.push_back(pass);
    target_image_ = pass.canvas ? &pass.canvas->image() : nullptr;
    return true;
}

void DrawRecorder::close_pass() {
    const std::span<DrawCommand> commands = std::span(commands_).subspan(pass_start_);
    sorter_.sort(commands);
    passes_.back().commands = commands;
}

std::span<GridCell> DrawRecorder::take_cells(std::int64_t count) {
    if (count > limits_.max_tiles - cells_used_) {
        overflow("max_tiles", limits_.max_tiles, "visible cells of tile layers");
        return {};
    }
    const std::span<GridCell> cells(cells_.get() + cells_used_, static_cast<std::size_t>(count));
    cells_used_ += static_cast<int>(count);
    return cells;
}

bool DrawRecorder::add_edge(const ShapeEdge& edge) {
    if (edges_.size() == static_cast<std::size_t>(limits_.max_vertices)) {
        overflow("max_vertices", limits_.max_vertices, "corners of polygons, lines and triangles");
        return false;
    }
    edges_.push_back(edge);
    return true;
}

void DrawRecorder::overflow(std::string_view limit, int value, std::string_view contents) {
    note(ErrorCode::limit, "the draw list is full of {}: raise {} above {}",
         std::make_format_args(contents, limit, value));
}

void DrawRecorder::note(ErrorCode code, std::string_view format, std::format_args arguments) {
    if (!failure_) failure_.emplace(code, format, arguments);
}

Result<> DrawRecorder::status() const {
    if (failure_) return fail(*failure_);
    return {};
}

DrawLimits DrawRecorder::usage() const {
    return {.max_commands = static_cast<int>(commands_.size()),
            .max_tiles = cells_used_,
            .max_vertices = static_cast<int>(edges_.size()),
            .max_passes = static_cast<int>(passes_.size())};
}

DrawFrame DrawRecorder::finish() {
    close_pass();
    // Without a frame there is nothing for a backend to do.
    if (frame_size() == Vec2i{}) return {};
    return {.size = frame_size(), .passes = passes_, .details = details_, .edges = edges_};
}

}  // namespace tw::detail
