#pragma once

#include "contacts.hpp"
#include "springs.hpp"
#include "touches.hpp"

namespace tw::detail::predictive {

[[nodiscard]] Value save_memory(const Stage& stage, const Contacts& contacts, const Touches& touches,
                                const Springs& springs);
/// The bodies and springs have just been made as they were saved.
[[nodiscard]] Result<> load_memory(const Value& saved, Stage& stage, Contacts& contacts, Touches& touches,
                                   Springs& springs);

}  // namespace tw::detail::predictive
