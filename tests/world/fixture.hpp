#pragma once

#include <tickwork/world/world.hpp>

#include "support/results.hpp"

namespace tw::test {

struct Health {
    std::int32_t points = 3;
    double regeneration = 0;
    Entity healer;

    static constexpr std::string_view component_name = "health";
    static Description describe() {
        return tw::describe<Health>(component_name)
            .field("points", &Health::points, {.min = 0})
            .field("regeneration", &Health::regeneration)
            .field("healer", &Health::healer);
    }
};

struct Wallet {
    std::int32_t coins = 0;

    static constexpr std::string_view component_name = "wallet";
    static Description describe() {
        return tw::describe<Wallet>(component_name).field("coins", &Wallet::coins);
    }
};

inline std::shared_ptr<Context> make_context(const std::filesystem::path& root = {}) {
    auto context = std::make_shared<Context>(root);
    must(context->define<Health>());
    must(context->define<Wallet>());
    return context;
}

inline std::unique_ptr<World> make_world(WorldOptions options = {}) {
    return must(World::make(make_context(), std::move(options)));
}

}  // namespace tw::test
