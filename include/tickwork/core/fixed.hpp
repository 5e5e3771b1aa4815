#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <limits>

namespace tw {

/// A signed number with 16 whole and 16 fractional bits. Results round down and saturate, never wrap.
class Fixed {
public:
    static constexpr int fraction_bits = 16;

    constexpr Fixed() = default;
    constexpr Fixed(int whole) : Fixed(from_raw(std::int64_t{whole} * one)) {}

    /// The nearest value; NaN gives zero.
    explicit constexpr Fixed(double value) {
        const double steps =
            std::clamp(value * one + (value < 0 ? -0.5 : 0.5), double{lowest}, double{highest});
        const bool is_number = steps >= lowest;
        raw_ = is_number ? static_cast<std::int32_t>(steps) : 0;
    }

    /// From a count of 1/65536ths.
    [[nodiscard]] static constexpr Fixed from_raw(std::int64_t raw) {
        Fixed result;
        result.raw_ = static_cast<std::int32_t>(std::clamp<std::int64_t>(raw, lowest, highest));
        return result;
    }

    [[nodiscard]] constexpr std::int32_t raw() const { return raw_; }
    [[nodiscard]] constexpr double to_double() const { return static_cast<double>(raw_) / one; }
    [[nodiscard]] constexpr int floor() const { return raw_ >> fraction_bits; }
    /// The nearest whole number; halves go up.
    [[nodiscard]] constexpr int round() const {
        return static_cast<int>((wide() + one / 2) >> fraction_bits);
    }

    friend constexpr auto operator<=>(Fixed, Fixed) = default;
    friend constexpr Fixed operator-(Fixed a) { return from_raw(-a.wide()); }
    friend constexpr Fixed operator+(Fixed a, Fixed b) { return from_raw(a.wide() + b.wide()); }
    friend constexpr Fixed operator-(Fixed a, Fixed b) { return from_raw(a.wide() - b.wide()); }
    friend constexpr Fixed operator*(Fixed a, Fixed b) {
        return from_raw(a.wide() * b.wide() >> fraction_bits);
    }

    /// Division by zero saturates towards the dividend's sign.
    friend constexpr Fixed operator/(Fixed a, Fixed b) {
        if (b.raw_ == 0) return from_raw(a.wide() * (std::int64_t{highest} + 1));
        const std::int64_t dividend = a.wide() * one;
        const bool rounded_up = dividend % b.wide() != 0 && (dividend < 0) != (b.raw_ < 0);
        return from_raw(dividend / b.wide() - (rounded_up ? 1 : 0));
    }

    constexpr Fixed& operator+=(Fixed other) { return *this = *this + other; }
    constexpr Fixed& operator-=(Fixed other) { return *this = *this - other; }
    constexpr Fixed& operator*=(Fixed other) { return *this = *this * other; }
    constexpr Fixed& operator/=(Fixed other) { return *this = *this / other; }

private:
    static constexpr std::int32_t one = 1 << fraction_bits;
    static constexpr std::int32_t lowest = std::numeric_limits<std::int32_t>::min();
    static constexpr std::int32_t highest = std::numeric_limits<std::int32_t>::max();

    [[nodiscard]] constexpr std::int64_t wide() const { return raw_; }

    std::int32_t raw_ = 0;
};

}  // namespace tw
