#include "wire_mesh.hpp"

namespace tw::detail {
namespace {

constexpr std::size_t max_edges = 16384;

WireMesh box() {
    WireMesh mesh;
    for (std::uint32_t corner = 0; corner < 8; ++corner) {
        const auto side = [&](std::uint32_t axis) { return (corner & axis) != 0 ? 0.5 : -0.5; };
        mesh.points.push_back({{side(1), side(2)}, side(4)});
        for (const std::uint32_t axis : {1U, 2U, 4U}) {
            if ((corner & axis) != 0) mesh.edges.push_back({corner - axis, corner});
        }
    }
    return mesh;
}

WireMesh sphere() {
    constexpr std::uint32_t around = 16;
    constexpr std::uint32_t down = 8;
    WireMesh mesh;
    for (std::uint32_t ring = 0; ring <= down; ++ring) {
        const SinCos latitude = sin_cos(pi * ring / down);
        for (std::uint32_t step = 0; step < around; ++step) {
            const SinCos longitude = sin_cos(2 * pi * step / around);
            const std::uint32_t index = ring * around + step;
            mesh.points.push_back(
                {Vec2{latitude.sin * longitude.cos, latitude.cos} / 2, latitude.sin * longitude.sin / 2});
            // Every other parallel and meridian is enough to read as a globe, and the rest keep those round.
            if (ring % 2 == 0 && ring % down != 0)
                mesh.edges.push_back({index, ring * around + (step + 1) % around});
            if (step % 2 == 0 && ring > 0) mesh.edges.push_back({index - around, index});
        }
    }
    return mesh;
}

Result<> read_point(const Value& value, WireMesh& mesh) {
    const auto axes = value.items();
    mesh.points.emplace_back();
    if (axes.size() != 3 ||
        !std::ranges::all_of(axes, [](const Value& axis) { return axis.number().has_value(); })) {
        return fail(ErrorCode::bad_data, "a point must be three numbers, not {}", value.summary());
    }
    mesh.points.back() = {{*axes[0].number(), *axes[1].number()}, *axes[2].number()};
    return {};
}

Result<> read_line(const Value& value, WireMesh& mesh) {
    if (value.items().size() < 2) {
        return fail(ErrorCode::bad_data, "a line must list two points or more, not {}", value.summary());
    }
    std::optional<std::uint32_t> previous;
    for (const Value& item : value.items()) {
        const std::int64_t index = item.integer().value_or(-1);
        if (index < 0 || index >= std::ssize(mesh.points)) {
            return fail(ErrorCode::bad_data, "{} is not the number, from 0, of one of the {} points",
                        item.summary(), mesh.points.size());
        }
        if (mesh.edges.size() == max_edges)
            return fail(ErrorCode::limit, "a mesh has at most {} edges", max_edges);
        if (previous) mesh.edges.push_back({*previous, static_cast<std::uint32_t>(index)});
        previous = static_cast<std::uint32_t>(index);
    }
    return {};
}

}  // namespace

WireMesh stock_mesh(WireShape shape) {
    if (shape == WireShape::line) return {{{}, {{1, 1}, 1}}, {{0, 1}}};
    return shape == WireShape::sphere ? sphere() : box();
}

Result<WireMesh> compile_mesh(const Document& document, Vocabulary& /*vocabulary*/) {
    const std::array<std::string, 2> keys{"points", "lines"};
    Problems problems;
    const auto note = [&](const Value& place, Result<> result) {
        if (!result) problems.add(std::move(result).error().at("{}", document.place(place)));
    };
    for (const auto& [key, value] : document.value.members()) {
        if (!std::ranges::contains(keys, key)) note(value, fail(unknown_name("key", key, keys)));
    }
    for (const std::string& key : keys) {
        const Value& list = document.value[key];
        if (!list.list())
            note(list, fail(ErrorCode::bad_data, "'{}' must be a list, not {}", key, list.summary()));
    }

    WireMesh mesh;
    for (const Value& point : document.value["points"].items()) note(point, read_point(point, mesh));
    for (const Value& line : document.value["lines"].items()) note(line, read_line(line, mesh));
    TW_TRY(problems.result());
    return mesh;
}

}  // namespace tw::detail
