#include <tickwork/core/hasher.hpp>
#include <tickwork/core/state.hpp>

#include <cstring>

// A snapshot is a header, then each region's element count, then each region's bytes in use.
namespace tw {
namespace {

struct Header {
    std::uint64_t layout = 0;
    std::uint64_t region_count = 0;
};

template <class T>
T read_at(const StateSnapshot& snapshot, std::size_t offset) {
    T value;
    std::memcpy(&value, snapshot.bytes.data() + offset, sizeof value);
    return value;
}

std::size_t count_offset(std::size_t region) {
    return sizeof(Header) + region * sizeof(std::uint32_t);
}

std::size_t bytes_in_use(const Region& region) {
    return std::size_t{region.size} * region.element_size;
}

}  // namespace

Error Region::full_error() const {
    if (limit.empty())
        return make_error(ErrorCode::limit, "no room for more {}: all {} are in use", name, capacity);
    return make_error(ErrorCode::limit, "no room for more {}: all {} are in use; raise {}", name, capacity,
                      limit);
}

State::State() : layouts_{0} {}
State::~State() = default;

Region& State::reserve(std::string_view name, std::size_t element_size, std::uint32_t capacity,
                       std::string_view limit) {
    const std::size_t size = element_size * capacity;
    std::size_t room = size + alignment;
    void* data = blocks_.emplace_back(std::make_unique_for_overwrite<std::byte[]>(room)).get();
    std::align(alignment, size, data, room);

    Hasher layout;
    layout.add(layouts_.back());
    layout.add_text(name);
    layout.add(element_size);
    layout.add(capacity);
    layouts_.push_back(layout.digest());

    return *regions_.emplace_back(std::make_unique<Region>(Region{
        .data = static_cast<std::byte*>(data),
        .capacity = capacity,
        .element_size = static_cast<std::uint32_t>(element_size),
        .name = std::string(name),
        .limit = std::string(limit),
    }));
}

void State::snapshot(StateSnapshot& snapshot) const {
    std::size_t offset = count_offset(regions_.size());
    snapshot.bytes.resize(offset + used_bytes());
    std::byte* const out = snapshot.bytes.data();

    const Header header{layouts_.back(), regions_.size()};
    std::memcpy(out, &header, sizeof header);
    for (std::size_t index = 0; index < regions_.size(); ++index) {
        const Region& region = *regions_[index];
        std::memcpy(out + count_offset(index), &region.size, sizeof region.size);
        std::memcpy(out + offset, region.data, bytes_in_use(region));
        offset += bytes_in_use(region);
    }
}

Result<> State::accepts(const StateSnapshot& snapshot) const {
    const auto damaged = [] { return fail(ErrorCode::invalid_argument, "the snapshot is empty or damaged"); };
    if (snapshot.bytes.size() < sizeof(Header)) return damaged();
    const auto header = read_at<Header>(snapshot, 0);
    if (header.region_count > regions_.size() || header.layout != layouts_[header.region_count]) {
        return fail(ErrorCode::invalid_argument,
                    "the snapshot is of a world with other limits, components or physics");
    }

    std::size_t size = count_offset(header.region_count);
    if (snapshot.bytes.size() < size) return damaged();
    for (std::size_t index = 0; index < header.region_count; ++index) {
        const auto count = read_at<std::uint32_t>(snapshot, count_offset(index));
        if (count > regions_[index]->capacity) return damaged();
        size += std::size_t{count} * regions_[index]->element_size;
    }
    if (size != snapshot.bytes.size()) return damaged();
    return {};
}

Result<> State::restore(const StateSnapshot& snapshot) {
    TW_TRY(accepts(snapshot));
    const std::size_t region_count = read_at<Header>(snapshot, 0).region_count;
    const std::byte* in = snapshot.bytes.data() + count_offset(region_count);
    for (std::size_t index = 0; index < regions_.size(); ++index) {
        Region& region = *regions_[index];
        if (index >= region_count) {
            region.size = region.initial_size;
            continue;
        }
        region.size = read_at<std::uint32_t>(snapshot, count_offset(index));
        std::memcpy(region.data, in, bytes_in_use(region));
        in += bytes_in_use(region);
    }
    return {};
}

std::size_t State::reserved_bytes() const {
    std::size_t total = 0;
    for (const auto& region : regions_)
        total += std::size_t{region->capacity} * region->element_size + alignment;
    return total;
}

std::size_t State::used_bytes() const {
    std::size_t total = 0;
    for (const auto& region : regions_) total += bytes_in_use(*region);
    return total;
}

}  // namespace tw
