#include <tickwork/assets/map_grid.hpp>

#include <limits>

namespace tw {
namespace {

/// The cell that holds a coordinate, kept in range whatever the number.
int floor_cell(double coordinate) {
    constexpr double far = 2.0 * MapGrid::max_coordinate;
    return static_cast<int>(coordinate > -far ? std::floor(std::min(coordinate, far)) : -far);
}

/// The cells that overlap an area which is measured in cells.
Recti covering(const Rect& area) {
    return Recti::between({floor_cell(area.x), floor_cell(area.y)},
                          {-floor_cell(-area.right()), -floor_cell(-area.bottom())});
}

/// The measures of a staggered or hexagonal grid.
struct Stagger {
    explicit Stagger(const MapGrid& grid)
        : size((Vec2i{std::max(2, grid.tile_size.x), std::max(2, grid.tile_size.y)} / 2 * 2).as<double>()),
          step(size),
          even(grid.stagger_even) {
        const int side = grid.orientation == Orientation::hexagonal ? grid.hex_side : 0;
        if (grid.stagger_columns) {
            tip.x = std::trunc((size.x - side) / 2);
            step.x = tip.x + side;
            shift.y = size.y / 2;
        } else {
            tip.y = std::trunc((size.y - side) / 2);
            step.y = tip.y + side;
            shift.x = size.x / 2;
        }
    }

    [[nodiscard]] Vec2 corner(Vec2i cell) const {
        const bool odd = ((shift.y > 0 ? cell.x : cell.y) & 1) != 0;
        return scaled(cell.as<double>(), step) + (odd != even ? shift : Vec2{});
    }

    /// At most 1 for an offset from a cell's centre that lies within its outline.
    [[nodiscard]] double reach(Vec2 offset) const {
        const bool columns = shift.y > 0;
        const double along = std::abs(columns ? offset.x : offset.y);
        const double across = std::abs(columns ? offset.y / shift.y : offset.x / shift.x);
        const double half = (columns ? size.x : size.y) / 2;
        return std::max(across, (along + across * (tip.x + tip.y)) / half);
    }

    Vec2 size;   ///< Tiled rounds it down to even.
    Vec2 step;   ///< From one column or row to the next.
    Vec2 shift;  ///< Of every other column or row.
    Vec2 tip;    ///< How far neighbouring columns or rows interlock.
    bool even;
};

bool is_staggered(const MapGrid& grid) {
    return grid.orientation == Orientation::staggered || grid.orientation == Orientation::hexagonal;
}

/// From cell coordinates to map pixels, for a grid that is not staggered.
Affine lattice(const MapGrid& grid) {
    const Vec2 size = grid.tile_size.as<double>();
    if (grid.orientation == Orientation::isometric) {
        return {size / 2, Vec2{-size.x, size.y} / 2, {grid.origin_x, 0}};
    }
    const Vec2 skew = grid.orientation == Orientation::oblique ? grid.skew.as<double>() : Vec2{};
    return {{size.x, skew.y}, {skew.x, size.y}, {}};
}

Vec2i staggered_cell_at(const MapGrid& grid, Vec2 point) {
    const Stagger stagger(grid);
    const Vec2i guess{floor_cell(point.x / stagger.step.x), floor_cell(point.y / stagger.step.y)};
    Vec2i best = guess;
    double least = std::numeric_limits<double>::infinity();
    for (const Vec2i back : {Vec2i{0, 0}, Vec2i{1, 0}, Vec2i{0, 1}, Vec2i{1, 1}}) {
        const double reach = stagger.reach(point - grid.cell_center(guess - back));
        if (reach < least) {
            least = reach;
            best = guess - back;
        }
    }
    return best;
}

}  // namespace

Rect MapGrid::cell_box(Vec2i cell) const {
    const Vec2 size = tile_size.as<double>();
    if (orientation == Orientation::orthogonal) return {cell.x * size.x, cell.y * size.y, size.x, size.y};
    if (is_staggered(*this)) {
        const Stagger stagger(*this);
        const Vec2 corner = stagger.corner(cell);
        return {corner.x, corner.y + stagger.size.y - size.y, size.x, size.y};
    }
    const Affine cells = lattice(*this);
    const Vec2 left = cells.point(cell.as<double>() + Vec2{0, 1});
    return {left.x, left.y - cells.y_axis.y, size.x, size.y};
}

Vec2 MapGrid::cell_center(Vec2i cell) const {
    if (!is_staggered(*this)) return lattice(*this).point(cell.as<double>() + Vec2{0.5, 0.5});
    const Stagger stagger(*this);
    return stagger.corner(cell) + stagger.size / 2;
}

Vec2i MapGrid::cell_at(Vec2 point) const {
    if (is_staggered(*this)) return staggered_cell_at(*this, point);
    // Dividing last keeps a point on a cell's edge exact.
    const Affine cells = lattice(*this);
    const Vec2 offset = point - cells.origin;
    return {floor_cell(cross(offset, cells.y_axis) / cells.determinant()),
            floor_cell(cross(cells.x_axis, offset) / cells.determinant())};
}

Rect MapGrid::bounds(Recti cells) const {
    if (!is_staggered(*this)) return lattice(*this).bounds(cells.as<double>());
    const Stagger stagger(*this);
    const bool single = (stagger_columns ? cells.width : cells.height) <= 1;
    const Vec2 corner = scaled(cells.position().as<double>(), stagger.step);
    const Vec2 size = scaled(cells.size().as<double>(), stagger.step) + stagger.tip;
    return Rect::between(corner, corner + size + (single ? Vec2{} : stagger.shift));
}

Recti MapGrid::cells_near(const Rect& area) const {
    const Vec2 size = tile_size.as<double>();
    if (orientation == Orientation::orthogonal) {
        return Recti::between({floor_cell(area.x / size.x), floor_cell(area.y / size.y)},
                              {-floor_cell(-area.right() / size.x), -floor_cell(-area.bottom() / size.y)});
    }
    const Rect reach = Rect::between(area.position() - size, area.position() + area.size() + size);
    if (!is_staggered(*this)) return covering(lattice(*this).inverse().bounds(reach));
    const Vec2 step = Stagger(*this).step;
    return covering(Affine{{1 / step.x, 0}, {0, 1 / step.y}, {}}.bounds(reach));
}

Affine MapGrid::projection() const {
    if (orientation != Orientation::isometric && orientation != Orientation::oblique) return {};
    // On an isometric map both of an object's axes count a tile's height per cell.
    const double across = orientation == Orientation::isometric ? tile_size.y : tile_size.x;
    const Affine cells = lattice(*this);
    return {cells.x_axis / across, cells.y_axis / tile_size.y, cells.origin};
}

}  // namespace tw
