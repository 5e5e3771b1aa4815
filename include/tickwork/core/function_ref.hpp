#pragma once

#include <memory>
#include <type_traits>
#include <utility>

namespace tw {

template <class Signature>
class FunctionRef;

/// A borrowed callable, for visitors. It never allocates, and must not outlive what it refers to.
template <class Return, class... Arguments>
class FunctionRef<Return(Arguments...)> {
public:
    template <class Callable>
        requires(!std::is_same_v<std::remove_cvref_t<Callable>, FunctionRef> &&
                 std::is_invocable_r_v<Return, Callable&, Arguments...>)
    FunctionRef(Callable&& callable)  // NOLINT(bugprone-forwarding-reference-overload): constrained above
        : target_(const_cast<void*>(static_cast<const void*>(std::addressof(callable)))),
          call_([](void* target, Arguments... arguments) -> Return {
              return (*static_cast<std::remove_reference_t<Callable>*>(target))(
                  std::forward<Arguments>(arguments)...);
          }) {}

    Return operator()(Arguments... arguments) const {
        return call_(target_, std::forward<Arguments>(arguments)...);
    }

private:
    void* target_;
    Return (*call_)(void*, Arguments...);
};

}  // namespace tw
