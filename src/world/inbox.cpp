#include <tickwork/world/inbox.hpp>

namespace tw {

Inbox::Inbox(std::uint32_t capacity) : capacity_(capacity) {
    arriving_.reserve(capacity);
    leaving_.reserve(capacity);
}

Result<> Inbox::post(const Message& message) {
    const std::scoped_lock lock(mutex_);
    if (arriving_.size() == capacity_) {
        return fail(ErrorCode::limit, "the inbox is full with {} messages; raise limits.inbox", capacity_);
    }
    arriving_.push_back(message);
    has_mail_ = true;
    return {};
}

void Inbox::drain(FunctionRef<void(const Message&)> deliver) {
    if (!has_mail_) return;
    {
        const std::scoped_lock lock(mutex_);
        leaving_.clear();
        arriving_.swap(leaving_);
        has_mail_ = false;
    }
    for (const Message& message : leaving_) deliver(message);
}

}  // namespace tw
