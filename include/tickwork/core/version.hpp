#pragma once

// A library runs the programs that were built against the same major and minor version.
#define TICKWORK_VERSION_MAJOR 0
#define TICKWORK_VERSION_MINOR 1
#define TICKWORK_VERSION_PATCH 0

#include <string>

namespace tw {

/// The version of the library that is running, such as "0.1.0".
[[nodiscard]] std::string version();

}  // namespace tw
