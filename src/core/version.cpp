#include <tickwork/core/version.hpp>

#include <format>

namespace tw {

std::string version() {
    return std::format("{}.{}.{}", TICKWORK_VERSION_MAJOR, TICKWORK_VERSION_MINOR, TICKWORK_VERSION_PATCH);
}

}  // namespace tw
