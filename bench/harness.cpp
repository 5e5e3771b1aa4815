// Each benchmark program lists its rows, or measures those named on its command line and prints a JSON line
// for each. run.py selects the rows and makes the table.
#include "harness.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <map>
#include <print>
#include <span>

namespace tw::bench {
namespace {

constexpr double least_sample_ms = 2;
constexpr double row_ms = 600;
constexpr int fewest_rounds = 5;
constexpr int most_rounds = 101;

auto& rows() {
    static std::map<std::string, std::function<void(std::string_view)>> all;
    return all;
}

double now_ms(bool wall_time) {
    timespec time{};
    clock_gettime(wall_time ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

/// The time of one run, averaged over `repeats`.
double sample(const Contender& contender, int repeats, bool wall_time) {
    if (contender.prepare) contender.prepare();
    const double start = now_ms(wall_time);
    for (int repeat = 0; repeat < repeats; ++repeat) contender.run();
    return (now_ms(wall_time) - start) / repeats;
}

/// Each contender's median time per unit.
std::vector<double> medians(const std::vector<Contender>& contenders, const RowOptions& options) {
    std::vector<int> repeats(contenders.size(), 1);
    int rounds = options.runs;
    if (rounds == 0) {
        double round_ms = 0;
        for (std::size_t index = 0; index < contenders.size(); ++index) {
            sample(contenders[index], 1, options.wall_time);
            const double once = std::max(sample(contenders[index], 1, options.wall_time), 1e-4);
            if (!contenders[index].prepare) repeats[index] = static_cast<int>(least_sample_ms / once) + 1;
            round_ms += once * repeats[index];
        }
        rounds = std::clamp(static_cast<int>(row_ms / round_ms), fewest_rounds, most_rounds);
    }

    std::vector<std::vector<double>> samples(contenders.size());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t index = 0; index < contenders.size(); ++index) {
            samples[index].push_back(sample(contenders[index], repeats[index], options.wall_time));
        }
    }
    std::vector<double> result;
    for (auto& times : samples) {
        std::ranges::sort(times);
        result.push_back(times[times.size() / 2] / options.units);
    }
    return result;
}

}  // namespace

void compare(std::string_view row, const Contender& ours, const std::vector<Contender>& peers,
             RowOptions options) {
    std::vector<Contender> contenders = peers;
    contenders.push_back(ours);
    const std::vector<double> times = medians(contenders, options);
    const auto fastest = std::min_element(times.begin(), times.end() - 1);
    std::println(R"({{"name": "{}", "ours_ms": {}, "peer": "{}", "peer_ms": {}, "ratio": {}, "target": {}}})",
                 row, times.back(), peers[fastest - times.begin()].name, *fastest, *fastest / times.back(),
                 options.target);
}

void budget(std::string_view row, const Contender& ours, double ceiling_ms, double units) {
    const double time = medians({ours}, {.units = units}).front();
    std::println(
        R"({{"name": "{}", "ours_ms": {}, "peer": "budget", "peer_ms": {}, "ratio": {}, "target": 1}})", row,
        time, ceiling_ms, ceiling_ms / time);
}

void quantity(std::string_view row, double value, double ceiling, std::string_view unit) {
    std::println(
        R"({{"name": "{}", "ours_ms": {}, "peer": "budget", "peer_ms": {}, "ratio": {}, "target": 1, )"
        R"("unit": "{}"}})",
        row, value, ceiling, ceiling / value, unit);
}

std::uint64_t seed() {
    const char* text = std::getenv("BENCH_SEED");
    return text ? std::strtoull(text, nullptr, 10) : 1;
}

void require(bool holds, std::string_view what) {
    if (holds) return;
    std::println(stderr, "benchmark failed: {}", what);
    std::exit(1);
}

Row::Row(std::string name, std::function<void(std::string_view)> measure) {
    rows().emplace(std::move(name), std::move(measure));
}

}  // namespace tw::bench

int main(int argc, char** argv) {
    const auto& rows = tw::bench::rows();
    if (argc == 1) {
        for (const auto& [name, measure] : rows) std::println("{}", name);
    }
    for (const char* name : std::span(argv, argc).subspan(1)) {
        tw::bench::require(rows.contains(name), std::format("there is no row '{}'", name));
        rows.at(name)(name);
        std::fflush(stdout);
    }
}
