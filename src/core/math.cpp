#include <tickwork/core/math.hpp>

#include <array>
#include <cmath>
#include <cstdint>
#include <limits>

// Each function reduces its argument to a short interval and sums a Taylor series there, with enough terms
// that the first one left out is below the last bit.
namespace tw {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

// Constants split so that a whole multiple of the first part is exact.
constexpr double half_pi_high = 0x1.921fb544p+0;
constexpr double half_pi_low = 0x1.0b4611a626331p-34;
constexpr double ln2_high = 0x1.62e42feep-1;
constexpr double ln2_low = 0x1.a39ef35793c76p-33;

/// Coefficients sign^n / (first + n * step)!.
template <std::size_t Count>
consteval std::array<double, Count> factorial_series(int first, int step, double sign) {
    std::array<double, Count> terms{};
    double term_sign = 1;
    for (int n = 0; n < static_cast<int>(Count); ++n) {
        double factorial = 1;
        for (int factor = 2; factor <= first + n * step; ++factor) factorial *= factor;
        terms[n] = term_sign / factorial;
        term_sign *= sign;
    }
    return terms;
}

/// Coefficients 1 / (2n + 1).
template <std::size_t Count>
consteval std::array<double, Count> odd_series() {
    std::array<double, Count> terms{};
    for (std::size_t n = 0; n < Count; ++n) terms[n] = 1.0 / static_cast<double>(2 * n + 1);
    return terms;
}

constexpr auto sine_terms = factorial_series<9>(1, 2, -1);
constexpr auto cosine_terms = factorial_series<9>(0, 2, -1);
constexpr auto exponential_terms = factorial_series<14>(0, 1, 1);
constexpr auto odd_terms = odd_series<12>();

template <std::size_t Count>
double polynomial(const std::array<double, Count>& terms, double x) {
    double sum = terms.back();
    for (std::size_t n = Count - 1; n-- > 0;) sum = sum * x + terms[n];
    return sum;
}

/// The arc tangent of a ratio from 0 to 1.
double small_atan(double ratio) {
    const auto halve_angle = [](double tangent) { return tangent / (1 + std::sqrt(1 + tangent * tangent)); };
    const double quarter = halve_angle(halve_angle(ratio));
    return 4 * quarter * polynomial(odd_terms, -quarter * quarter);
}

}  // namespace

SinCos sin_cos(double angle) {
    constexpr double largest_exact = 1e6;
    if (!(std::abs(angle) <= largest_exact)) {
        if (!std::isfinite(angle)) return {not_a_number, not_a_number};
        angle = std::fmod(angle, 2 * pi);
    }
    const auto quarters = static_cast<std::int32_t>(angle * (2 / pi) + (angle < 0 ? -0.5 : 0.5));
    const double rest = (angle - quarters * half_pi_high) - quarters * half_pi_low;
    const double sine = rest * polynomial(sine_terms, rest * rest);
    const double cosine = polynomial(cosine_terms, rest * rest);
    switch (quarters & 3) {
        case 0: return {sine, cosine};
        case 1: return {cosine, -sine};
        case 2: return {-sine, -cosine};
        default: return {-cosine, sine};
    }
}

double atan2(double y, double x) {
    if (x == 0 && y == 0) return 0;
    const double across = std::abs(x);
    const double down = std::abs(y);
    const double acute = down <= across ? small_atan(down / across) : pi / 2 - small_atan(across / down);
    const double angle = x < 0 ? pi - acute : acute;
    return y < 0 ? -angle : angle;
}

double exp(double x) {
    constexpr double beyond_range = 750;
    if (std::isnan(x)) return x;
    if (std::abs(x) > beyond_range) return x > 0 ? infinity : 0;
    const double doublings = std::round(x * std::numbers::log2e);
    const double rest = (x - doublings * ln2_high) - doublings * ln2_low;
    return std::ldexp(polynomial(exponential_terms, rest), static_cast<int>(doublings));
}

double log(double x) {
    if (x == 0) return -infinity;
    if (!(x > 0)) return not_a_number;
    if (x == infinity) return x;
    int doublings = 0;
    double mantissa = std::frexp(x, &doublings);
    if (mantissa < std::numbers::sqrt2 / 2) {
        mantissa *= 2;
        --doublings;
    }
    const double ratio = (mantissa - 1) / (mantissa + 1);
    return doublings * ln2_high + (2 * ratio * polynomial(odd_terms, ratio * ratio) + doublings * ln2_low);
}

double pow(double base, double exponent) {
    return exponent == 0 ? 1 : exp(exponent * log(base));
}

double wrap_angle(double angle) {
    return std::remainder(angle, 2 * pi);
}

}  // namespace tw
