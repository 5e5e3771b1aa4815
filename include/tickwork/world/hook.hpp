#pragma once

#include <functional>
#include <type_traits>
#include <utility>

namespace tw {

/// Code that runs in a world or a game: any callable of `(Host&, Rest...)` that returns nothing or a
/// `Result`. A failure goes to the host's `check`, so `step` returns it. It may be empty.
template <class Host, class... Rest>
class Hook {
public:
    Hook() = default;

    template <class Callable>
        requires(!std::is_same_v<Callable, Hook> && std::is_invocable_v<Callable&, Host&, Rest...>)
    Hook(Callable callable) {
        if constexpr (std::is_void_v<std::invoke_result_t<Callable&, Host&, Rest...>>) {
            function_ = std::move(callable);
        } else {
            function_ = [callable = std::move(callable)](Host& host, Rest... rest) mutable {
                host.check(callable(host, rest...));
            };
        }
    }

    explicit operator bool() const { return static_cast<bool>(function_); }
    void operator()(Host& host, Rest... rest) const { function_(host, rest...); }

private:
    std::function<void(Host&, Rest...)> function_;
};

}  // namespace tw
