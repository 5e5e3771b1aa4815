#include "pieces.hpp"

#include "convex.hpp"
#include "tolerance.hpp"

namespace tw::detail::predictive {
namespace {

constexpr std::array<Vec2, 1> center_alone{};
constexpr std::array<Vec2, 4> box_normals{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};

std::array<Vec2, 4> corners_of(Vec2 half) {
    return {{{-half.x, -half.y}, {half.x, -half.y}, {half.x, half.y}, {-half.x, half.y}}};
}

Vec2f rounded_up(Vec2 extent) {
    constexpr double above_rounding = 1 + 2.0 * std::numeric_limits<float>::epsilon();
    return (extent * above_rounding).as<float>();
}

std::uint32_t key_of(const Edge& edge) {
    constexpr std::uint64_t scramble = 0x9e37'79b9'7f4a'7c15;
    return static_cast<std::uint32_t>((edge.key + 1) * scramble >> 32);
}

/// Stretches a manifold of two points over those of `other` that are as near, on a surface that faces the
/// same way.
void widen(Manifold& manifold, const Manifold& other, double flat) {
    if (other.normal != manifold.normal) return;
    const double gap = manifold.gap();
    const auto place = [&](const Manifold::Point& point) { return cross(manifold.normal, point.position); };
    for (const Manifold::Point& point : other.span()) {
        if (std::abs(point.gap - gap) > flat) continue;
        if (place(point) < place(manifold.points[0])) manifold.points[0] = point;
        if (place(point) > place(manifold.points[1])) manifold.points[1] = point;
    }
}

}  // namespace

Vec2 Pieces::up() const {
    return up_from(scene_.gravity);
}

void Pieces::measure(std::uint32_t body) {
    Track& track = tracks_[body];
    const ShapeView shape = scene_.bodies.shape(scene_.bodies[body]);
    const Vec2 middle = centroid(shape);
    track.disc = shape.kind == ShapeKind::circle;
    track.edged = is_edged(shape.kind);
    track.reach = track.disc ? shape.half.x : length(shape.half);
    double size = std::min(shape.half.x, shape.half.y);
    if (!shape.points.empty()) {
        track.reach = 0;
        size = never;
        Vec2 previous = shape.points.back() - middle;
        for (const Vec2 written : shape.points) {
            const Vec2 point = written - middle;
            track.reach = std::max(track.reach, length(point));
            size = std::min(size, cross(previous, normalized(point - previous)));
            previous = point;
        }
    }
    track.size = static_cast<float>(track.edged ? never : size);

    Vec2 extent{track.reach, track.reach};
    if (!track.dynamic() && track.path.spin == 0 && shape.kind != ShapeKind::none) {
        const Rect box = bounds(shape, -rotated(middle, track.path.angle), track.path.angle);
        extent = {std::max(-box.x, box.right()), std::max(-box.y, box.bottom())};
    }
    track.extent = rounded_up(extent);
}

Piece Pieces::whole(std::uint32_t body, Outline& outline) const {
    const Track& track = tracks_[body];
    const Body& stored = scene_.bodies[body];
    Piece piece{.hull = {.reach = track.reach, .size = track.size}, .path = track.path};
    if (stored.flags.has(BodyFlag::one_way)) piece.hull.blocks_from = up();

    if (track.disc) {
        piece.hull.points = center_alone;
        piece.hull.radius = track.reach;
    } else if (stored.kind == ShapeKind::box) {
        std::ranges::copy(corners_of(stored.half), outline.points.begin());
        piece.hull.points = std::span(outline.points).first(box_normals.size());
        piece.hull.normals = box_normals;
    } else {
        const ShapeView shape = scene_.bodies.shape(stored);
        const Vec2 middle = centroid(shape);
        const std::size_t count = shape.points.size();
        for (std::size_t index = 0; index < count; ++index) {
            const Vec2 side = shape.points[index + 1 < count ? index + 1 : 0] - shape.points[index];
            outline.points[index] = shape.points[index] - middle;
            outline.normals[index] = normalized(-perpendicular(side));
        }
        piece.hull.points = std::span(outline.points).first(count);
        piece.hull.normals = std::span(outline.normals).first(count);
    }
    return piece;
}

/// `edge` is in the frame of `path`.
void Pieces::visit_edge(const Piece& mover, const Edge& edge, const Path& path, bool one_way,
                        Visitor visit) const {
    const std::array points{edge.from, edge.to};
    const std::array normals{edge.normal, -edge.normal};
    Piece piece{.hull = {.points = points,
                         .normals = normals,
                         .reach = std::max(length(edge.from), length(edge.to)),
                         .size = never,
                         .corners = {edge.corner_at_from, edge.corner_at_to}},
                .path = path,
                .key = key_of(edge),
                .part = edge.part};
    if (one_way) piece.hull.blocks_from = edge.one_way ? edge.normal : up();
    visit(mover, piece);
}

void Pieces::each(Couple couple, double begin, double end, double margin, Visitor visit) {
    const Piece mover = whole(couple.body, of_body_);
    if (couple.other != the_map && !tracks_[couple.other].edged) {
        visit(mover, whole(couple.other, of_other_));
        return;
    }

    const Rect area = tracks_[couple.body].swept(begin, end).grown(margin);
    if (couple.other == the_map) {
        const bool drops = scene_.bodies[couple.body].flags.has(BodyFlag::drop_through);
        scene_.scenery.each_edge(area, [&](Edge edge) {
            if (edge.one_way && drops) return;
            const Path path{.position = (edge.from + edge.to) * 0.5};
            edge.from -= path.position;
            edge.to -= path.position;
            visit_edge(mover, edge, path, edge.one_way, visit);
        });
        return;
    }

    const Track& outline = tracks_[couple.other];
    const Body& stored = scene_.bodies[couple.other];
    const Path path = outline.path.from(begin);
    const double span = end - begin;
    const double travel = (length(path.velocity) + std::abs(path.spin) * outline.reach) * span +
                          outline.reach * tolerance::exact;
    const Rect local = Affine::from(path.position, path.angle).inverse().bounds(area.grown(travel));
    const ShapeView shape = scene_.bodies.shape(stored);
    each_edge(shape, -centroid(shape), 0, local, [&](const Edge& edge) {
        visit_edge(mover, edge, path, stored.flags.has(BodyFlag::one_way), visit);
    });
}

std::optional<Meeting> Pieces::meeting(Couple couple, std::uint32_t key, double margin) {
    const double now = scene_.clock.now;
    const auto manifold_of = [now](const Piece& first, const Piece& second) {
        const Placed a = first.at(now);
        const Placed b = second.at(now);
        return find_manifold(a, b, separating_axis(a, b));
    };
    std::optional<Meeting> found;
    each(couple, now, now, margin, [&](const Piece& first, const Piece& second) {
        if (second.key != key) return;
        if (const Manifold manifold = manifold_of(first, second); manifold.count > 0)
            found = {manifold, second.part};
    });
    if (!found || key == 0 || found->manifold.count == 1) return found;

    // A face that lands flat on several edges in a line lands on them all at once.
    const double flat = tolerance::exact * tracks_[couple.body].size;
    each(couple, now, now, margin, [&](const Piece& first, const Piece& second) {
        widen(found->manifold, manifold_of(first, second), flat);
    });
    return found;
}

std::optional<Meeting> Pieces::nearest(Couple couple, double margin) {
    const double now = scene_.clock.now;
    std::optional<Meeting> found;
    each(couple, now, now, margin, [&](const Piece& first, const Piece& second) {
        const Placed a = first.at(now);
        const Placed b = second.at(now);
        const Axis axis = separating_axis(a, b);
        if (axis.gap > margin) return;
        margin = axis.gap;
        found = {solid_manifold(a, b, axis), second.part};
    });
    return found;
}

bool Pieces::near_map(std::uint32_t body, const Rect& area) const {
    return scene_.bodies[body].meets_scenery() && meet(area, scene_.scenery.bounds());
}

double Pieces::map_horizon(const Track& track, double begin, double end) const {
    constexpr double tiles_per_search = 4;
    const Path path = track.path.from(begin);
    const Rect map = scene_.scenery.bounds();
    const double outside = std::max({map.x - path.position.x, path.position.x - map.right(),
                                     map.y - path.position.y, path.position.y - map.bottom()});
    const double travel = std::max({tiles_per_search * scene_.scenery.grain(), track.reach, outside});
    return std::min(end, begin + time_to_close(travel, -length(path.velocity), -length(path.acceleration)));
}

}  // namespace tw::detail::predictive
