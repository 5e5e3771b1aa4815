#include "workers.hpp"

#include <future>
#include <system_error>

namespace tw::detail {
namespace {

/// The last job ends sooner than a sleeper wakes, so the caller first looks this many times.
constexpr int looks_before_sleeping = 200'000;

}  // namespace

Workers::~Workers() {
    stopping_ = true;
    ++round_;
    round_.notify_all();
    for (std::thread& thread : threads_) thread.join();
}

Result<> Workers::start(int count) {
    try {
        for (int index = 0; index < count; ++index) {
            // A thread's start may allocate, so it must not fall in a frame.
            std::promise<void> begun;
            const std::future<void> running = begun.get_future();
            threads_.emplace_back([this, worker = size(), begun = std::move(begun)]() mutable {
                begun.set_value();
                serve(worker);
            });
            running.wait();
        }
    } catch (const std::system_error& error) {
        return fail(ErrorCode::limit, "cannot start a drawing thread: {}", error.what());
    }
    return {};
}

void Workers::run(int count, Job job) {
    job_ = &job;
    next_from_start_ = 0;
    next_from_end_ = count - 1;
    unfinished_ = count;
    unclaimed_ = count;
    ++round_;
    round_.notify_all();
    work(0);

    for (int look = 0; look < looks_before_sleeping; ++look) {
        if (unfinished_ == 0) return;
    }
    for (int left = unfinished_; left != 0; left = unfinished_) unfinished_.wait(left);
}

void Workers::serve(int worker) {
    for (std::uint32_t round = round_; !stopping_; round = round_) {
        work(worker);
        round_.wait(round);
    }
}

void Workers::work(int worker) {
    // Holding a claim keeps `run` from returning, so the job and its counters are those of the claim's round.
    while (unclaimed_-- > 0) {
        // Starting from opposite ends gives a core much the same jobs, and memory, round after round.
        (*job_)(worker == 0 ? next_from_start_++ : next_from_end_--, worker);
        if (--unfinished_ == 0) unfinished_.notify_one();
    }
}

}  // namespace tw::detail
