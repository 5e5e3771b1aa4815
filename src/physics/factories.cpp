#include <tickwork/physics/arcade.hpp>

#include "batch_partitioner.hpp"
#include "predictive/predictive.hpp"

namespace tw {
namespace {

/// Nothing moves and nothing collides, but queries work.
class NullBackend final : public ArcadeBackend {
public:
    using ArcadeBackend::ArcadeBackend;

private:
    void step(double /*seconds*/) override {}
};

template <class Backend>
std::unique_ptr<PhysicsBackend> make_backend(PhysicsScene& scene) {
    return std::make_unique<Backend>(scene);
}

}  // namespace

PhysicsFactories::PhysicsFactories() {
    // These names differ, so adding them cannot fail.
    std::ignore = backends.add("null", make_backend<NullBackend>);
    std::ignore = backends.add("arcade", make_backend<ArcadeBackend>);
    std::ignore = backends.add("predictive", detail::make_predictive_backend);
    std::ignore = partitioners.add("grid", detail::make_grid);
    std::ignore = partitioners.add("bsp", detail::make_bsp_tree);
}

}  // namespace tw
