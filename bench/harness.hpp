#pragma once

#include <tickwork/core/error.hpp>

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace tw::bench {

/// One side of a row. Only `run` is timed; `prepare`, if given, comes before each `run`.
struct Contender {
    std::string name;
    std::function<void()> run;
    std::function<void()> prepare;
};

struct RowOptions {
    /// The least ratio of the fastest peer's time to ours; zero for a row that is only reported.
    double target = 0;
    /// How many of the row's unit of work one `run` does. Times are reported per unit.
    double units = 1;
    /// Time the wall clock, not this thread's CPU.
    bool wall_time = false;
    /// With this above zero, every contender runs exactly this often, so that their states can be compared.
    int runs = 0;
};

/// Times `ours` and each peer in turns and reports the medians, against the fastest peer.
void compare(std::string_view row, const Contender& ours, const std::vector<Contender>& peers,
             RowOptions options);

/// Times `ours` alone against a ceiling per unit of work.
void budget(std::string_view row, const Contender& ours, double ceiling_ms, double units = 1);

/// Reports a quantity other than time against its ceiling.
void quantity(std::string_view row, double value, double ceiling, std::string_view unit);

/// `BENCH_SEED`, from which every input is made.
std::uint64_t seed();

/// Ends the run if the contenders disagree or the set-up failed.
void require(bool holds, std::string_view what);

template <class T>
T must(Result<T> result) {
    if (!result) require(false, result.error().text());
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

/// Keeps the compiler from dropping the work that made `value`.
template <class T>
void keep(const T& value) {
    asm volatile("" : : "g"(&value) : "memory");
}

/// Registers a row; define one at namespace scope. `measure` is given the row's name.
struct Row {
    Row(std::string name, std::function<void(std::string_view)> measure);
};

}  // namespace tw::bench
