// Sweeps an upright box through a map's blocks. Only its leading sides can strike, and only as they cross
// into a new column or row, so most short moves look at no cell at all.
#include <limits>

#include "scenery_parts.hpp"

namespace tw {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

/// The box's progress along one axis.
class Axis {
public:
    Axis(double center, double half, double shift, double slop, double cell_size, double cells_per_pixel,
         int first_cell, int end_cell)
        : center_(center),
          half_(half),
          shift_(shift),
          slop_(slop),
          cell_size_(cell_size),
          cells_per_pixel_(cells_per_pixel),
          before_(first_cell - 1),
          after_(end_cell),
          step_(shift < 0 ? -1 : 1),
          // A box that has sunk a little into a block has not entered it, and is put back when it pushes on.
          lead_(cell_at(center + step_ * (half - 4 * slop))) {
        find_crossing();
    }

    /// When the leading side next enters a cell, as a fraction of the shift.
    [[nodiscard]] double crossing() const { return crossing_; }
    [[nodiscard]] int step() const { return step_; }
    [[nodiscard]] int next() const { return lead_ + step_; }
    /// Where the centre is when the leading side just reaches the next cell.
    [[nodiscard]] double rest() const { return (step_ > 0 ? lead_ + 1 : lead_) * cell_size_ - step_ * half_; }

    /// The first and the last cell that the box covers at `fraction`.
    [[nodiscard]] std::pair<int, int> covered(double fraction) const {
        const int trail = cell_at(center_ + shift_ * fraction - step_ * (half_ - 2 * slop_));
        return {std::min(trail, lead_), std::max(trail, lead_)};
    }

    void cross() {
        lead_ += step_;
        find_crossing();
    }

private:
    /// Everything off the map counts as the one empty cell on that side.
    [[nodiscard]] int cell_at(double coordinate) const {
        const double cells = coordinate * cells_per_pixel_ - before_;
        return before_ +
               static_cast<int>(std::min(std::max(cells, 0.0), static_cast<double>(after_ - before_)));
    }

    void find_crossing() {
        const double clearance = (rest() - center_) * step_ + slop_;
        const double distance = std::abs(shift_);
        const bool reached = clearance <= distance && distance > 0 && next() > before_ && next() < after_;
        crossing_ = reached ? std::max(clearance, 0.0) / distance : never;
    }

    double center_;
    double half_;
    double shift_;
    double slop_;
    double cell_size_;
    double cells_per_pixel_;
    int before_;
    int after_;
    int step_;
    int lead_;
    double crossing_ = never;
};

}  // namespace

std::optional<detail::SceneryParts::BoxStrike> detail::SceneryParts::sweep_box(Vec2 center, Vec2 half,
                                                                               Vec2 shift, double slop,
                                                                               bool ledges) const {
    Axis x(center.x, half.x, shift.x, slop, cell_size.x, cells_per_pixel.x, map.cells.x, map.cells.right());
    Axis y(center.y, half.y, shift.y, slop, cell_size.y, cells_per_pixel.y, map.cells.y, map.cells.bottom());
    const Fill floors = ledges && shift.y > 0 ? block | ledge : block;

    while (std::min(x.crossing(), y.crossing()) != never) {
        if (x.crossing() < y.crossing()) {
            const auto [first, last] = y.covered(x.crossing());
            for (int row = first; row <= last; ++row) {
                if ((fill({x.next(), row}) & block) == 0) continue;
                const Vec2i normal{-x.step(), 0};
                return BoxStrike{{x.crossing(), normal.as<double>(), slop}, x.rest(), {x.next(), row}};
            }
            x.cross();
            continue;
        }
        const auto [first, last] = x.covered(y.crossing());
        std::optional<BoxStrike> found;
        for (int column = first; column <= last && (!found || found->one_way); ++column) {
            const Fill floor = fill({column, y.next()}) & floors;
            if (floor == 0) continue;
            const Vec2i normal{0, -y.step()};
            found = {{y.crossing(), normal.as<double>(), slop}, y.rest(), {column, y.next()}, floor == ledge};
        }
        if (found) return found;
        y.cross();
    }
    return {};
}

}  // namespace tw
