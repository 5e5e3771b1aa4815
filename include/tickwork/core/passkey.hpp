#pragma once

namespace tw {

/// A parameter that only `Owner` can make, so only `Owner` can call a function that takes it.
template <class Owner>
class Passkey {
    friend Owner;
    explicit Passkey() = default;
};

}  // namespace tw
