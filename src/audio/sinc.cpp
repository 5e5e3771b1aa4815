// Builds the resampler's Kaiser-windowed sinc filters.
#include "sinc.hpp"

#include <hwy/aligned_allocator.h>
#include <tickwork/core/math.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <span>

namespace tw::detail {
namespace {

/// Reading faster than the output's rate needs a filter that is wider by about as much, or it would alias.
constexpr std::array widths{1.0, 1.25, 1.5, 2.0, 2.5, 3.0, 4.0, 6.0, 8.0};
/// A filter serves steps this much over its width, since what then aliases lands above 19 kHz or so.
constexpr double overreach = 1.1;
constexpr double kaiser_beta = 8.6;

double bessel_i0(double x) {
    double sum = 1;
    double term = 1;
    for (int k = 1; term > sum * 1e-12; ++k) {
        term *= x * x / (4.0 * k * k);
        sum += term;
    }
    return sum;
}

/// The weights for a position `fraction` of the way from one frame to the next. They add up to 1.
void fill_phase(std::span<double> weights, double width, double fraction) {
    const double radius = static_cast<double>(weights.size()) / 2;
    for (std::size_t tap = 0; tap < weights.size(); ++tap) {
        const double distance = static_cast<double>(tap) - (radius - 1) - fraction;
        const double angle = pi * distance / width;
        const double window = bessel_i0(kaiser_beta * std::sqrt(1 - distance * distance / (radius * radius)));
        weights[tap] = (distance == 0 ? 1 : sin(angle) / angle) * window;
    }
    const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (double& weight : weights) weight /= sum;
}

struct Table {
    hwy::AlignedFreeUniquePtr<float[]> rows;
    SincKernel kernel;
};

Table make_table(double width) {
    constexpr std::size_t tap_multiple = 8;
    const auto taps =
        static_cast<std::size_t>(std::ceil(width * SincKernel::fewest_taps / tap_multiple)) * tap_multiple;
    auto rows = hwy::AllocateAligned<float>(SincKernel::phases * 2 * taps);
    std::array<double, most_taps> current{};
    std::array<double, most_taps> next{};
    fill_phase(std::span(next).first(taps), width, 0);
    for (std::size_t phase = 0; phase < SincKernel::phases; ++phase) {
        current = next;
        fill_phase(std::span(next).first(taps), width, static_cast<double>(phase + 1) / SincKernel::phases);
        float* row = &rows[phase * 2 * taps];
        for (std::size_t tap = 0; tap < taps; ++tap) {
            row[tap] = static_cast<float>(current[tap]);
            row[taps + tap] = static_cast<float>(next[tap] - current[tap]);
        }
    }
    const SincKernel kernel{rows.get(), taps};
    return {std::move(rows), kernel};
}

}  // namespace

const SincKernel& sinc_kernel(double step) {
    static const auto tables = [] {
        std::array<Table, widths.size()> made;
        std::ranges::transform(widths, made.begin(), make_table);
        return made;
    }();
    const auto width = std::lower_bound(widths.begin(), widths.end() - 1, step / overreach);
    return tables[width - widths.begin()].kernel;
}

}  // namespace tw::detail
