#include <tickwork/assets/file.hpp>

#include "archive.hpp"
#include "playback.hpp"

namespace tw {
namespace {

constexpr std::uint64_t largest_count = std::numeric_limits<std::uint32_t>::max();

std::unexpected<Error> corrupt(std::string_view key) {
    return fail(ErrorCode::bad_data, "the replay is corrupt: its '{}' cannot be read", key);
}

/// Three varints for each change: the ticks since the one before, the channel and the bits.
std::string pack_changes(std::span<const Replay::Change> changes) {
    std::string bytes;
    std::uint32_t tick = 0;
    for (const Replay::Change& change : changes) {
        detail::put_varint(bytes, change.tick - std::exchange(tick, change.tick));
        detail::put_varint(bytes, change.channel);
        detail::put_varint(bytes, change.bits);
    }
    return bytes;
}

Result<> read(const Value& from, std::string_view key, std::string& into) {
    if (!from[key].text()) return corrupt(key);
    into = *from[key].text();
    return {};
}

Result<> read(const Value& from, std::string_view key, std::uint64_t& into) {
    const auto number = from[key].integer();
    if (!number) return corrupt(key);
    into = static_cast<std::uint64_t>(*number);
    return {};
}

template <class Number>
    requires(sizeof(Number) == sizeof(std::uint32_t))
Result<> read(const Value& from, std::string_view key, Number& into) {
    const auto number = from[key].integer();
    if (!number || !std::in_range<Number>(*number)) return corrupt(key);
    into = static_cast<Number>(*number);
    return {};
}

Result<> read(const Value& from, std::string_view key, std::vector<Replay::Change>& into) {
    if (!from[key].text()) return corrupt(key);
    std::string_view bytes = *from[key].text();
    std::uint64_t tick = 0;
    while (!bytes.empty()) {
        const auto wait = detail::take_varint(bytes);
        const auto channel = detail::take_varint(bytes);
        const auto bits = detail::take_varint(bytes);
        if (!wait || !channel || !bits || *wait > largest_count - tick || *channel > largest_count) {
            return corrupt(key);
        }
        tick += *wait;
        into.push_back({static_cast<std::uint32_t>(tick), static_cast<std::uint32_t>(*channel), *bits});
    }
    return {};
}

Result<Replay::FileEvent> read_file_event(const Value& from) {
    Replay::FileEvent event;
    std::uint64_t topic = 0;
    TW_TRY(read(from, "tick", event.tick));
    TW_TRY(read(from, "topic", topic));
    TW_TRY(read(from, "loaded", event.loaded));
    event.topic = Name::from_id(topic);
    return event;
}

Result<Replay> read_replay(const Value& from) {
    Replay replay;
    TW_TRY(read(from, "title", replay.title));
    TW_TRY(read(from, "simulation", replay.simulation));
    TW_TRY(read(from, "content", replay.content));
    TW_TRY(read(from, "ticks", replay.ticks));
    TW_TRY(read(from, "input", replay.input));
    TW_TRY(read(from, "hash_period", replay.hash_period));
    TW_TRY(read(from, "hashes", replay.hashes));
    TW_LET(actions, Actions::from_value(from["actions"]));
    replay.actions = std::move(actions);
    for (const Value& part : from["parts"].items()) {
        if (!part.text()) return corrupt("parts");
        replay.parts.push_back(*part.text());
    }
    for (const Value& file : from["files"].items()) {
        TW_LET(event, read_file_event(file));
        replay.files.push_back(std::move(event));
    }
    TW_TRY(detail::validate(replay));
    return replay;
}

}  // namespace

InputFrame Replay::frame(std::uint32_t tick) const {
    if (!detail::validate(*this)) return {};
    detail::Track track(detail::FrameWords().size(), input);
    track.move_to_tick(tick);
    return track.frame();
}

Result<std::string> Replay::encode() const {
    TW_TRY(detail::validate(*this));
    Value::List events;
    for (const FileEvent& event : files) {
        events.emplace_back(
            Value::Object{{"tick", event.tick}, {"topic", event.topic.id()}, {"loaded", event.loaded}});
    }
    return detail::write_archive(detail::replay_archive,
                                 Value::Object{
                                     {"title", title},
                                     {"simulation", simulation},
                                     {"content", content},
                                     {"ticks", ticks},
                                     {"actions", actions.to_value()},
                                     {"input", pack_changes(input)},
                                     {"files", std::move(events)},
                                     {"hash_period", hash_period},
                                     {"parts", Value::List(parts.begin(), parts.end())},
                                     {"hashes", pack_changes(hashes)},
                                 });
}

Result<Replay> Replay::decode(std::string_view bytes) {
    return detail::read_archive(detail::replay_archive, bytes).and_then(read_replay);
}

Result<> Replay::write(const std::filesystem::path& path) const {
    TW_LET(bytes, encode());
    return write_file(path, bytes);
}

Result<Replay> Replay::read(const std::filesystem::path& path) {
    TW_LET(bytes, read_file(path));
    Result<Replay> replay = decode(bytes);
    if (!replay) return fail(std::move(replay).error().at("{}", path.string()));
    return replay;
}

}  // namespace tw
