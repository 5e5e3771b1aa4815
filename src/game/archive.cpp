#include "archive.hpp"

#include <zstd.h>
#include <tickwork/assets/file.hpp>
#include <tickwork/assets/json.hpp>
#include <tickwork/core/hasher.hpp>
#include <tickwork/game/game.hpp>
#include <tickwork/game/replay.hpp>

#include <bit>
#include <cstring>

namespace tw::detail {

const ArchiveKind save_archive{"TWSAVE\r\n", "save", save_format};
const ArchiveKind replay_archive{"TWPLAY\r\n", "replay", replay_format};

namespace {

struct Header {
    std::array<char, 8> magic{};
    std::uint32_t format = 0;
    std::uint32_t size = 0;      ///< Of what follows.
    std::uint64_t checksum = 0;  ///< Of what follows, seeded with the format.
};
static_assert(std::has_unique_object_representations_v<Header> && std::endian::native == std::endian::little);

enum class Tag : std::uint8_t { null, no, yes, integer, number, text, list, object };

constexpr int compression_level = 3;
constexpr int varint_bits = 7;
constexpr std::uint64_t varint_more = 1U << varint_bits;

std::uint64_t checksum_of(std::string_view payload, std::uint32_t format) {
    return hash_bytes(std::as_bytes(std::span(payload)), format);
}

void put_text(std::string& bytes, std::string_view text) {
    put_varint(bytes, text.size());
    bytes += text;
}

void put_value(std::string& bytes, const Value& value) {
    const auto put_tag = [&](Tag tag) { bytes += static_cast<char>(tag); };
    if (const auto flag = value.boolean()) {
        put_tag(*flag ? Tag::yes : Tag::no);
    } else if (value.is_integer()) {
        put_tag(Tag::integer);
        put_varint(bytes, static_cast<std::uint64_t>(value.integer().value_or(0)));
    } else if (const auto number = value.number()) {
        put_tag(Tag::number);
        const auto raw = std::bit_cast<std::array<char, sizeof(double)>>(*number);
        bytes.append(raw.data(), raw.size());
    } else if (value.text()) {
        put_tag(Tag::text);
        put_text(bytes, *value.text());
    } else if (value.list()) {
        put_tag(Tag::list);
        put_varint(bytes, value.items().size());
        for (const Value& item : value.items()) put_value(bytes, item);
    } else if (value.object()) {
        put_tag(Tag::object);
        put_varint(bytes, value.members().size());
        for (const Member& member : value.members()) {
            put_text(bytes, member.key);
            put_value(bytes, member.value);
        }
    } else {
        put_tag(Tag::null);
    }
}

/// Reads what `put_value` wrote. After a fault it gives empty things, so that the caller checks only once.
class Unpacker {
public:
    explicit Unpacker(std::string_view bytes) : rest_(bytes) {}

    [[nodiscard]] bool succeeded() const { return !failed_ && rest_.empty(); }

    Value value(std::size_t depth = 0) {
        if (depth > max_json_depth || ++values_ > max_json_values) failed_ = true;
        switch (const std::uint64_t tag = varint();
                tag < varint_more ? static_cast<Tag>(tag) : Tag{varint_more}) {
            case Tag::null: return {};
            case Tag::no: return false;
            case Tag::yes: return true;
            case Tag::integer: return static_cast<std::int64_t>(varint());
            case Tag::number: return number();
            case Tag::text: return take(varint());
            case Tag::list: return list(depth + 1);
            case Tag::object: return object(depth + 1);
        }
        failed_ = true;
        return {};
    }

private:
    std::uint64_t varint() {
        const auto number = take_varint(rest_);
        failed_ = failed_ || !number;
        return number && !failed_ ? *number : 0;
    }

    std::string_view take(std::uint64_t size) {
        failed_ = failed_ || size > rest_.size();
        const std::string_view taken = rest_.substr(0, failed_ ? 0 : size);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    double number() {
        std::array<char, sizeof(double)> raw{};
        std::ranges::copy(take(raw.size()), raw.begin());
        return std::bit_cast<double>(raw);
    }

    Value list(std::size_t depth) {
        Value::List items;
        for (std::uint64_t left = varint(); left > 0 && !failed_; --left) items.push_back(value(depth));
        return items;
    }

    Value object(std::size_t depth) {
        Value::Object members;
        for (std::uint64_t left = varint(); left > 0 && !failed_; --left) {
            members.push_back({std::string(take(varint())), value(depth)});
        }
        return members;
    }

    std::string_view rest_;
    std::size_t values_ = 0;
    bool failed_ = false;
};

std::size_t count_values(const Value& value) {
    std::size_t count = 1;
    for (const Value& item : value.items()) count += count_values(item);
    for (const Member& member : value.members()) count += count_values(member.value);
    return count;
}

}  // namespace

void put_varint(std::string& bytes, std::uint64_t number) {
    for (; number >= varint_more; number >>= varint_bits) bytes += static_cast<char>(number | varint_more);
    bytes += static_cast<char>(number);
}

std::optional<std::uint64_t> take_varint(std::string_view& bytes) {
    std::uint64_t number = 0;
    for (int shift = 0; shift < 64 && !bytes.empty(); shift += varint_bits) {
        const std::uint64_t byte = static_cast<unsigned char>(bytes.front());
        bytes.remove_prefix(1);
        number |= byte % varint_more << shift;
        if (byte < varint_more) return number;
    }
    return std::nullopt;
}

std::string pack(const Value& value) {
    std::string bytes;
    put_value(bytes, value);
    return bytes;
}

std::optional<Value> unpack(std::string_view bytes) {
    Unpacker unpacker(bytes);
    Value value = unpacker.value();
    return unpacker.succeeded() ? std::optional(std::move(value)) : std::nullopt;
}

Result<std::string> seal(const ArchiveKind& kind, std::string_view packed) {
    if (packed.size() > max_file_size) {
        return fail(ErrorCode::limit, "the {} would hold more than {} bytes", kind.noun, max_file_size);
    }
    std::string bytes(sizeof(Header) + ZSTD_compressBound(packed.size()), '\0');
    const std::size_t size = ZSTD_compress(bytes.data() + sizeof(Header), bytes.size() - sizeof(Header),
                                           packed.data(), packed.size(), compression_level);
    if (ZSTD_isError(size) != 0) {
        return fail(ErrorCode::io, "cannot compress the {}: {}", kind.noun, ZSTD_getErrorName(size));
    }
    bytes.resize(sizeof(Header) + size);

    Header header{.format = kind.format,
                  .size = static_cast<std::uint32_t>(size),
                  .checksum = checksum_of(std::string_view(bytes).substr(sizeof(Header)), kind.format)};
    std::ranges::copy(kind.magic, header.magic.begin());
    std::memcpy(bytes.data(), &header, sizeof header);
    return bytes;
}

Result<std::string> unseal(const ArchiveKind& kind, std::string_view bytes) {
    if (!kind.magic.starts_with(bytes.substr(0, kind.magic.size()))) {
        return fail(ErrorCode::bad_data, "this is not a Tickwork {}", kind.noun);
    }
    Header header;
    if (bytes.size() < sizeof header) return fail(ErrorCode::bad_data, "the {} is cut short", kind.noun);
    std::memcpy(&header, bytes.data(), sizeof header);
    const std::string_view payload = bytes.substr(sizeof header);
    if (header.format > kind.format) {
        return fail(ErrorCode::unsupported, "the {} is of format {}, newer than this build's {}", kind.noun,
                    header.format, kind.format);
    }
    if (payload.size() < header.size) {
        return fail(ErrorCode::bad_data, "the {} is cut short by {} bytes", kind.noun,
                    header.size - payload.size());
    }
    if (payload.size() > header.size || checksum_of(payload, header.format) != header.checksum) {
        return fail(ErrorCode::bad_data, "the {} is corrupt: its checksum is wrong", kind.noun);
    }

    const std::uint64_t size = ZSTD_getFrameContentSize(payload.data(), payload.size());
    if (size > max_file_size) {
        return fail(ErrorCode::limit, "the {} does not hold a size of at most {} bytes", kind.noun,
                    max_file_size);
    }
    std::string packed;
    packed.resize_and_overwrite(size, [&](char* out, std::size_t /*room*/) {
        return ZSTD_decompress(out, size, payload.data(), payload.size()) == size ? size : 0;
    });
    return packed;
}

Result<std::string> write_archive(const ArchiveKind& kind, const Value& content) {
    if (count_values(content) > max_json_values) {
        return fail(ErrorCode::limit, "the {} would hold more than {} values", kind.noun, max_json_values);
    }
    return seal(kind, pack(content));
}

Result<Value> read_archive(const ArchiveKind& kind, std::string_view bytes) {
    TW_LET(packed, unseal(kind, bytes));
    std::optional<Value> content = unpack(packed);
    if (!content)
        return fail(ErrorCode::bad_data, "the {} is corrupt: its content cannot be read", kind.noun);
    return std::move(*content);
}

}  // namespace tw::detail
