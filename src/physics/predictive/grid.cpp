#include "grid.hpp"

#include "tolerance.hpp"

#include <bit>

namespace tw::detail::predictive {
namespace {

/// A centre may be this part of a cell outside its own, so that one on a border does not flit across.
constexpr double overhang = 1.0 / 128;
constexpr double farthest_cell = 1 << 29;
constexpr std::uint32_t fewest_buckets = 64;
constexpr std::uint32_t buckets_per_body = 3;
constexpr std::uint32_t level_spacing = 0x9e37'79b1;

// Cells grow while a search finds fewer bodies than the first on average, and shrink above the second.
constexpr double sparse = 2.5;
constexpr double crowded = 10;
constexpr double ideal = 5;

std::uint32_t buckets_for(std::uint32_t bodies) {
    return std::bit_ceil(std::max(buckets_per_body * bodies, fewest_buckets));
}

/// The narrowest cell that keeps a body, with its margin, from touching one filed two cells away.
double cell_needed(const Track& track) {
    return 2 * track.reach * (1 + tolerance::margin) / (1 - 2 * overhang);
}

int cell_of(double coordinate, double inverse_size) {
    const double cells = coordinate * inverse_size;
    const double bounded =
        cells > -2 * farthest_cell ? std::min(cells, 2 * farthest_cell) : -2 * farthest_cell;
    const int whole = static_cast<int>(bounded);
    return whole - (bounded < whole ? 1 : 0);
}

Vec2i cell_of(Vec2 point, double size) {
    const double inverse = 1 / size;
    return {cell_of(point.x, inverse), cell_of(point.y, inverse)};
}

bool in_range(Vec2 point, double size) {
    return std::max(std::abs(point.x), std::abs(point.y)) < farthest_cell * size;
}

/// How long a coordinate, counted from the middle of its cell, takes to get `half` away from there.
double time_to_leave(double place, double half, double velocity, double acceleration) {
    if (acceleration == 0) {
        const double ahead = std::max(half - std::copysign(1.0, velocity) * place, 0.0);
        return velocity == 0 ? never : ahead / std::abs(velocity);
    }
    return std::min(time_to_close(std::max(half + place, 0.0), velocity, acceleration),
                    time_to_close(std::max(half - place, 0.0), -velocity, -acceleration));
}

Vec2 middle_of(Vec2i cell, double size) {
    return (cell.as<double>() + Vec2{0.5, 0.5}) * size;
}

}  // namespace

Grid::Grid(State& state, Array<Track> tracks)
    : tracks_(tracks),
      buckets_(state.array<std::uint32_t>("grid buckets", buckets_for(tracks.capacity()))),
      layout_(state.value<Layout>("grid layout")),
      found_(tracks.capacity() + 1) {
    rebuild(1, 0);
}

std::uint32_t& Grid::bucket(int level, Vec2i cell) const {
    const Vector<std::uint32_t> place = cell.as<std::uint32_t>();
    const std::uint32_t hash = place.x + place.y * layout_.stride + level * level_spacing;
    return buckets_[hash & (buckets_.size() - 1)];
}

void Grid::enlist_giant(std::uint32_t body) {
    ++layout_.giant_count;
    if (layout_.giants_listed == max_giants) return;
    const double size = layout_.cell_sizes[0];
    const Rect centers = territory(tracks_[body]).grown(size / 2);
    const auto first = cell_of(centers.position(), size).as<std::uint32_t>();
    const auto last = cell_of(centers.position() + centers.size(), size).as<std::uint32_t>();
    layout_.giants[layout_.giants_listed++] = {first, last - first, body};
}

void Grid::delist_giant(std::uint32_t body) {
    --layout_.giant_count;
    const std::span listed = std::span(layout_.giants).first(layout_.giants_listed);
    const auto place = std::ranges::find(listed, body, &Giant::body);
    if (place != listed.end()) *place = layout_.giants[--layout_.giants_listed];
}

void Grid::link(std::uint32_t body) {
    Track& track = tracks_[body];
    track.next_in_bucket = std::exchange(bucket(track.level, track.cell), body);
    if (track.level > 0) enlist_giant(body);
}

void Grid::unlink(std::uint32_t body) {
    const Track& track = tracks_[body];
    std::uint32_t* link = &bucket(track.level, track.cell);
    while (*link != body) link = &tracks_[*link].next_in_bucket;
    *link = track.next_in_bucket;
    if (track.level > 0) delist_giant(body);
}

void Grid::insert(std::uint32_t body, double now, int lift) {
    Track& track = tracks_[body];
    const Vec2 center = track.path.position_at(now);
    const double needed =
        std::ldexp(std::max(cell_needed(track), lift > 0 ? layout_.cell_sizes[0] : 0), lift);
    std::uint8_t level = 0;
    while (level + 1U < max_levels &&
           (layout_.cell_sizes[level] < needed || !in_range(center, layout_.cell_sizes[level]))) {
        ++level;
    }
    track.level = level;
    track.lifted = lift > 0;
    track.cell = cell_of(center, layout_.cell_sizes[level]);
    file(body);
}

void Grid::file(std::uint32_t body) {
    const Track& track = tracks_[body];
    link(body);
    layout_.solids += track.solid ? 1 : 0;
    if (layout_.populations[track.level]++ > 0) return;
    layout_.levels[layout_.level_count++] = track.level;
    std::sort(layout_.levels.begin(), layout_.levels.begin() + layout_.level_count);
}

void Grid::remove(std::uint32_t body) {
    const Track& track = tracks_[body];
    unlink(body);
    layout_.solids -= track.solid ? 1 : 0;
    if (--layout_.populations[track.level] > 0) return;
    const auto first = layout_.levels.begin();
    layout_.level_count = std::remove(first, first + layout_.level_count, track.level) - first;
}

int Grid::lift(const Track& track) const {
    int levels = 0;
    while (levels < track.level && layout_.cell_sizes[track.level - levels - 1] >= cell_needed(track))
        ++levels;
    return levels;
}

void Grid::cross(std::uint32_t body, double now) {
    Track& track = tracks_[body];
    layout_.crossings += track.solid ? 1 : 0;
    const Vec2 center = track.path.position_at(now);
    if (!in_range(center, cell_size(track))) [[unlikely]] {
        remove(body);
        insert(body, now, lift(track));
        return;
    }
    unlink(body);
    track.cell = cell_of(center, cell_size(track));
    link(body);
}

double Grid::exit_time(const Track& track, double now) const {
    const double size = cell_size(track);
    const double half = size * (0.5 + overhang);
    const Vec2 place = track.path.position_at(now) - middle_of(track.cell, size);
    const Vec2 velocity = track.path.velocity_at(now);
    return now + std::min(time_to_leave(place.x, half, velocity.x, track.path.acceleration.x),
                          time_to_leave(place.y, half, velocity.y, track.path.acceleration.y));
}

bool Grid::holds(const Track& track, Vec2 center) const {
    const Vec2 place = center - middle_of(track.cell, cell_size(track));
    return std::max(std::abs(place.x), std::abs(place.y)) < cell_size(track) * (0.5 + overhang);
}

Rect Grid::territory(const Track& track) const {
    const Vec2 shape = track.extent.as<double>() * 2.0;
    if (track.mode == Mode::fixed) return Rect::around(track.path.position, shape);
    const double size = cell_size(track);
    const double around =
        size * (0.5 + overhang) + tolerance::margin * std::min<double>(track.size, track.reach);
    return Rect::around(middle_of(track.cell, size), shape).grown(around);
}

void Grid::fetch_around(const Track& track) const {
    for (int row = -1; row <= 1; ++row) {
        for (int column = -1; column <= 1; ++column) {
            const std::uint32_t head = bucket(track.level, track.cell + Vec2i{column, row});
            const Track& first = tracks_[std::min(head, tracks_.size() - 1)];
            __builtin_prefetch(&first.path);
            __builtin_prefetch(&first.cell);
        }
    }
}

// Whether a bucket is empty is a coin toss, so this walks all nine lists at once and never branches on it.
std::size_t Grid::collect_around(std::uint32_t body) {
    const Track* const tracks = tracks_.data();
    const Track& track = tracks[body];
    std::uint32_t* const found = found_.data();
    std::size_t count = 0;
    for (int row = -1; row <= 1; ++row) {
        for (int column = -1; column <= 1; ++column) {
            const std::uint32_t head = bucket(track.level, track.cell + Vec2i{column, row});
            found[count] = head;
            count += head != nobody ? 1 : 0;
        }
    }
    std::size_t kept = 0;
    for (std::size_t index = 0; index < count; ++index) {
        const std::uint32_t candidate = found[index];
        const Track& other = tracks[candidate];
        // Its path is on its other cache line, which the caller reads next.
        __builtin_prefetch(&other.path);
        found[count] = other.next_in_bucket;
        count += other.next_in_bucket != nobody ? 1 : 0;

        const Vector<std::uint32_t> apart = other.cell.as<std::uint32_t>() - track.cell.as<std::uint32_t>();
        const bool adjacent = std::max(apart.x + 1, apart.y + 1) <= 2;
        found[kept] = candidate;
        kept += int{adjacent} & int{other.level == track.level} & int{candidate != body};
    }
    return kept;
}

std::size_t Grid::collect_level(int level, const Rect& area, std::size_t count) {
    const double size = layout_.cell_sizes[level];
    const Rect centers = area.grown(size / 2);
    const Vec2i first = cell_of(centers.position(), size);
    const Vec2i last = cell_of(centers.position() + centers.size(), size);
    const auto take = [&](std::uint32_t body) {
        if (meet(territory(tracks_[body]), area)) found_[count++] = body;
    };

    const Vec2 cells = last.as<double>() - first.as<double>() + Vec2{1, 1};
    if (cells.x * cells.y > buckets_for(layout_.solids_when_tuned) + layout_.populations[level]) {
        for (std::uint32_t body = 0; body < tracks_.size(); ++body) {
            if (tracks_[body].filed && tracks_[body].level == level) take(body);
        }
        return count;
    }
    for (Vec2i cell = first; cell.y <= last.y; ++cell.y) {
        for (cell.x = first.x; cell.x <= last.x; ++cell.x) {
            for (std::uint32_t body = bucket(level, cell); body != nobody;
                 body = tracks_[body].next_in_bucket) {
                if (tracks_[body].level == level && tracks_[body].cell == cell) take(body);
            }
        }
    }
    return count;
}

std::span<std::uint32_t> Grid::neighbours(std::uint32_t body) {
    const Track& track = tracks_[body];
    std::size_t count = collect_around(body);
    if (layout_.level_count == 1) return {found_.data(), count};

    if (track.level == 0 && layout_.giants_listed == layout_.giant_count) {
        for (const Giant& giant : std::span(layout_.giants).first(layout_.giants_listed)) {
            found_[count] = giant.body;
            const Vector<std::uint32_t> place = track.cell.as<std::uint32_t>() - giant.first_cell;
            count += int{place.x <= giant.more_cells.x} & int{place.y <= giant.more_cells.y};
        }
        return {found_.data(), count};
    }
    const Rect area = territory(track);
    for (const int level : std::span(layout_.levels).first(layout_.level_count)) {
        if (level != track.level) count = collect_level(level, area, count);
    }
    return {found_.data(), count};
}

std::span<const std::uint32_t> Grid::near(const Rect& area) {
    std::size_t count = 0;
    for (const int level : std::span(layout_.levels).first(layout_.level_count)) {
        count = collect_level(level, area, count);
    }
    return {found_.data(), count};
}

// The cell that the smallest quarter of the bodies need, rounded up to the largest of them in that octave.
double Grid::smallest_useful_cell() const {
    std::array<std::uint32_t, max_levels> counts{};
    std::array<double, max_levels> widest{};
    for (const Track& track : tracks_) {
        if (!track.filed || !track.solid) continue;
        const double needed = std::max(cell_needed(track), smallest_cell);
        const auto octave = std::min<std::size_t>(std::ilogb(needed / smallest_cell), max_levels - 1);
        ++counts[octave];
        widest[octave] = std::max(widest[octave], needed);
    }
    std::uint32_t seen = 0;
    for (std::size_t octave = 0; octave < max_levels; ++octave) {
        seen += counts[octave];
        if (4 * seen > layout_.solids) return widest[octave];
    }
    return layout_.cell_sizes[0];
}

// With rows just as long as the crowd is wide, no two of its cells share a bucket.
std::uint32_t Grid::stride_for(double cell_size, double now) const {
    constexpr double spare_cells = 5;
    double left = never;
    double right = -never;
    for (const Track& track : tracks_) {
        if (!track.filed || !track.solid) continue;
        const double x = track.path.position_at(now).x;
        left = std::min(left, x);
        right = std::max(right, x);
    }
    const double width = (right - left) / cell_size + spare_cells;
    const double square = std::sqrt(static_cast<double>(buckets_.size()));
    const double widest = buckets_.size() / spare_cells;
    return static_cast<std::uint32_t>(width > square && width < widest ? width : square) | 1U;
}

void Grid::clear(double cell_size, std::uint32_t solids) {
    buckets_.clear();
    buckets_.resize(buckets_for(solids), nobody);
    layout_ = {.solids_when_tuned = solids};
    for (double& size : layout_.cell_sizes) size = std::exchange(cell_size, 2 * cell_size);
}

void Grid::rebuild(double cell_size, double now) {
    clear(cell_size, layout_.solids);
    layout_.stride = stride_for(cell_size, now);
    for (std::uint32_t body = 0; body < tracks_.size(); ++body) {
        if (tracks_[body].filed) insert(body, now);
    }
}

bool Grid::tune(double now) {
    if (outgrown()) {
        rebuild(smallest_useful_cell(), now);
        return true;
    }
    if (!has_evidence()) return false;

    const auto searches = static_cast<double>(std::exchange(layout_.searches, 0));
    const double found = static_cast<double>(std::exchange(layout_.found, 0)) / searches;
    const bool mostly_crossing = 2 * static_cast<double>(std::exchange(layout_.crossings, 0)) > searches;
    // Among few bodies, every search finds few however large the cells are.
    const bool too_fine = found < std::min(sparse, layout_.solids / ideal) && mostly_crossing;
    if (!too_fine && found <= crowded) return false;

    constexpr double most_growth = 4;
    const double present = layout_.cell_sizes[0];
    const double factor = std::sqrt(ideal / std::max(found, ideal / (most_growth * most_growth)));
    const double wanted = std::max(present * factor, smallest_useful_cell());
    if (wanted == present) return false;
    rebuild(wanted, now);
    return true;
}

}  // namespace tw::detail::predictive
