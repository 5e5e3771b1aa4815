#pragma once

#include <tickwork/core/function_ref.hpp>
#include <tickwork/world/message.hpp>

#include <atomic>
#include <mutex>
#include <vector>

namespace tw {

/// A bounded queue through which any thread can send a world messages. They are delivered at the start of its
/// next tick. Like anything from outside, they are not in snapshots or replays.
class Inbox {
public:
    explicit Inbox(std::uint32_t capacity);

    /// Fails if the queue is full.
    [[nodiscard]] Result<> post(const Message& message);
    /// Hands over what has arrived, oldest first. Only the world's thread may call this.
    void drain(FunctionRef<void(const Message&)> deliver);

private:
    std::mutex mutex_;
    std::atomic<bool> has_mail_ = false;
    std::uint32_t capacity_;
    std::vector<Message> arriving_;
    std::vector<Message> leaving_;
};

}  // namespace tw
