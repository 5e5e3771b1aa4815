#pragma once

#include <tickwork/core/error.hpp>
#include <tickwork/core/function_ref.hpp>

#include <atomic>
#include <cstdint>
#include <thread>
#include <vector>

namespace tw::detail {

/// Threads that share numbered jobs with their caller, and sleep in between.
class Workers {
public:
    /// `worker` is 0 for the caller, and from 1 for the others.
    using Job = FunctionRef<void(int number, int worker)>;

    Workers() = default;
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers();

    /// Starts `count` threads.
    [[nodiscard]] Result<> start(int count);
    /// The threads and the caller.
    [[nodiscard]] int size() const { return static_cast<int>(threads_.size()) + 1; }

    /// Does each job from 0 up to `count` once. It never waits for a thread that has not begun one.
    void run(int count, Job job);

private:
    void serve(int worker);
    void work(int worker);

    std::vector<std::thread> threads_;
    const Job* job_ = nullptr;
    int next_from_start_ = 0;
    std::atomic<int> next_from_end_ = 0;
    std::atomic<int> unclaimed_ = 0;
    std::atomic<int> unfinished_ = 0;
    std::atomic<std::uint32_t> round_ = 0;
    std::atomic<bool> stopping_ = false;
};

}  // namespace tw::detail
