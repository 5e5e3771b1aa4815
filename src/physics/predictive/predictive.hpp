#pragma once

#include <tickwork/physics/backend.hpp>

namespace tw::detail {

/// The backend that finds when bodies will touch, and goes from event to event.
[[nodiscard]] std::unique_ptr<PhysicsBackend> make_predictive_backend(PhysicsScene& scene);

}  // namespace tw::detail
