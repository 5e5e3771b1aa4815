#pragma once

// Lengths as parts of a size. A body's size is the distance from its centre of mass to its nearest surface,
// and a pair's is the smaller of the two, so no number here assumes a unit of length.
namespace tw::detail::predictive::tolerance {

/// Surfaces this near touch at an impact.
inline constexpr double exact = 1e-9;
/// A hop lower than this is not followed exactly.
inline constexpr double hop = 1e-6;
/// Bodies in flight that overlap by more are handed to the solver to be parted.
inline constexpr double overlap = 1e-3;
/// A bounce that would rise less than this ends in rest.
inline constexpr double rebound = 0.005;
/// The overlap that the solver leaves in a contact that bears a load.
inline constexpr double slop = 0.01;
/// Resting surfaces this near count as touching, and a resting body slides over a ledge this low.
inline constexpr double graze = 0.02;
/// How far a body moves between looks while it passes through a surface that lets it.
inline constexpr double passing = 0.04;
/// A one-way surface catches a body that is no deeper in it than this.
inline constexpr double one_way = 0.1;
/// How far around a resting body the solver looks for contacts.
inline constexpr double margin = 0.125;
/// How far a contact that barely bounces may close in a step without an impact.
inline constexpr double give = 0.25;
/// Any closing at this depth is an impact, whatever the solver made of the contact. It is the last defence:
/// against a wall it comes well before a centre could pass the surface, and elsewhere before it could pass
/// the other centre.
[[nodiscard]] constexpr double deep(bool against_wall) {
    return against_wall ? 0.3 : 0.6;
}

}  // namespace tw::detail::predictive::tolerance
