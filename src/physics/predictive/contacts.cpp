#include "contacts.hpp"

namespace tw::detail::predictive {
namespace {

/// A disc in a pile has three points to its name. A box in a stack has up to eight, which small worlds get.
std::uint32_t room_for(std::uint32_t max_contacts) {
    constexpr std::uint32_t generous_up_to = 8192;
    return std::max(3 * max_contacts, std::min(8 * max_contacts, generous_up_to));
}

}  // namespace

Contacts::Contacts(Stage& stage)
    : stage_(stage),
      contacts_(stage.scene.state.array<Contact>("contact points",
                                                 room_for(stage.scene.settings.max_contacts),
                                                 stage.scene.settings.limit_prefix + "contacts")) {}

void Contacts::land(Couple couple, std::uint32_t piece) {
    if (!stage_.is_wall(couple.body))
        stage_.ledgers[couple.body].landed_on = landing_name(couple.other, piece);
    if (!stage_.is_wall(couple.other))
        stage_.ledgers[couple.other].landed_on = landing_name(couple.body, piece);
}

void Contacts::keep_sleeping() {
    std::uint32_t kept = 0;
    std::uint32_t owner = nobody;
    for (const Contact& contact : contacts_) {
        if (stage_.tracks[contact.owner].mode != Mode::asleep) {
            forget(contact.owner);
            continue;
        }
        if (contact.owner != owner) stage_.ledgers[contact.owner].first_contact = kept;
        owner = contact.owner;
        contacts_[kept++] = contact;
    }
    contacts_.resize(kept);
}

}  // namespace tw::detail::predictive
