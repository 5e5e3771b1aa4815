#pragma once

#include <tickwork/core/fields.hpp>

#include <functional>
#include <source_location>
#include <string_view>
#include <type_traits>
#include <utility>

namespace tw {

class World;

/// What a message is about: a name, or a value of an enum of the game's own.
struct Topic : Name {
    using Name::Name;
    constexpr Topic(Name name) : Name(name) {}

    /// Made from the enum's unqualified name and the number, so it is the same under every compiler.
    template <class Enum>
        requires std::is_enum_v<Enum>
    constexpr Topic(Enum value)
        : Name(from_id(enum_name<Enum>().id() + static_cast<std::uint64_t>(value) + 1)) {}

private:
    template <class Enum>
    static consteval Name enum_name() {
        // GCC and Clang both end the function's name with "Enum = scope::Type]".
        std::string_view text = std::source_location::current().function_name();
        text.remove_suffix(1);
        return text.substr(text.find_last_of(": ") + 1);
    }
};

/// The messages that the engine sends.
namespace topics {
/// To nobody, once a tick after the behaviours. `value` is the logic clock's step in seconds.
inline constexpr Name tick = "tick";
/// To each body of an impact. `sender` is the other entity, or null for the map; `direction` is the normal
/// from it, `value` the impulse.
inline constexpr Name collision = "collision";
/// Like `collision`, when a contact or a sensor's overlap begins, on each tick it lasts, and when it ends.
inline constexpr Name contact_begin = "contact_begin";
inline constexpr Name contact_stay = "contact_stay";
inline constexpr Name contact_end = "contact_end";
/// To a body squeezed between solids.
inline constexpr Name crushed = "crushed";
/// To both ends of a spring when it reaches its watched length or snaps. `sender` is the other end.
inline constexpr Name spring_reached = "spring_reached";
inline constexpr Name spring_snapped = "spring_snapped";
/// To an entity whose animation has played for the last time. `word` is the sprite.
inline constexpr Name animation_end = "animation_end";
/// Send this to play the sound `word`, from where `sender` is if there is one. Unlike `World::play`, it can
/// be delayed.
inline constexpr Name play_sound = "play_sound";
}  // namespace topics

/// Events, commands, timers and collisions are all messages. The payload's meaning is up to the topic.
struct Message {
    Name topic;
    Entity target;  ///< Null for an event that only world-wide listeners hear.
    Entity sender;
    double value = 0;
    Vec2 point;
    Vec2 direction;
    Name word;
    /// Also offers it to the target's descendants, parents first, until one consumes it.
    bool down_tree = false;
    /// When it was delivered, in seconds since the world began. The world fills this in.
    double time = 0;
};

/// Code that receives messages: any callable of `(World&, const Message&)`, `(const Message&)` or `()`.
/// If it returns true the message is consumed, and nobody after it hears it.
class Handler {
public:
    using Function = std::function<bool(World&, const Message&)>;

    Handler() = default;
    explicit Handler(Function function) : function_(std::move(function)) {}

    template <class Callable>
        requires(!std::is_same_v<Callable, Handler> && !std::is_same_v<Callable, Function> &&
                 (std::is_invocable_v<Callable&, World&, const Message&> ||
                  std::is_invocable_v<Callable&, const Message&> || std::is_invocable_v<Callable&>))
    Handler(Callable callable)
        : function_([callable = std::move(callable)](World& world, const Message& message) mutable {
              if constexpr (std::is_invocable_v<Callable&, World&, const Message&>) {
                  return consumed(callable, world, message);
              } else if constexpr (std::is_invocable_v<Callable&, const Message&>) {
                  return consumed(callable, message);
              } else {
                  return consumed(callable);
              }
          }) {}

    explicit operator bool() const { return static_cast<bool>(function_); }
    bool operator()(World& world, const Message& message) const { return function_(world, message); }
    /// Lets a binding find its own callable through `target`.
    [[nodiscard]] const Function& function() const { return function_; }

private:
    template <class Callable, class... Arguments>
    static bool consumed(Callable& callable, Arguments&... arguments) {
        if constexpr (std::is_void_v<std::invoke_result_t<Callable&, Arguments&...>>) {
            callable(arguments...);
            return false;
        } else {
            static_assert(std::is_same_v<std::invoke_result_t<Callable&, Arguments&...>, bool>,
                          "a handler returns nothing or bool; pass a Result to World::check");
            return callable(arguments...);
        }
    }

    Function function_;
};

/// A message waiting for its time.
using Timer = Handle<struct TimerTag>;
using Listener = Handle<struct ListenerTag>;

/// When a posted message is delivered, in seconds on the logic clock.
struct Schedule {
    double delay = 0;
    /// If above zero, it is delivered again this often until it is cancelled or its target is destroyed.
    double period = 0;
};

/// Narrows what a listener hears.
struct ListenOptions {
    /// Only messages to this entity. The listener ends with it.
    Entity target;
    /// Only messages from this entity.
    Entity sender;
};

}  // namespace tw
