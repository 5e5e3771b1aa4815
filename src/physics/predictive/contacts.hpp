#pragma once

#include "stage.hpp"

namespace tw::detail::predictive {

/// What one step leaves to the next about a point where two bodies touch, or nearly.
struct Contact {
    std::uint32_t owner = 0;
    std::uint32_t other = 0;
    std::uint32_t piece = 0;
    /// The solver starts from these forces, so that a stack need not find its weight anew.
    float normal_force = 0;
    float friction_force = 0;
    std::uint8_t point = 0;
    /// The bodies have met here, so what follows is rest and no impact.
    bool touching = false;
};

/// The contacts of resting and sleeping bodies, in runs by owner.
class Contacts {
public:
    /// What is remembered of a couple at one piece.
    struct Memory {
        std::array<const Contact*, 2> points{};
        bool touching = false;
    };

    explicit Contacts(Stage& stage);

    [[nodiscard]] std::uint32_t capacity() const { return contacts_.capacity(); }

    [[nodiscard]] Memory recall(Couple couple, std::uint32_t piece) const;
    /// Notes that an impact has brought a couple to rest.
    void land(Couple couple, std::uint32_t piece);
    void forget(std::uint32_t owner) { stage_.ledgers[owner].contact_count = 0; }

    /// Drops all but those of sleeping bodies.
    void keep_sleeping();
    /// An owner's contacts must be added one after the other. Without room, the contact starts cold.
    void add(const Contact& contact);

    [[nodiscard]] Value save() const;
    [[nodiscard]] Result<> load(const Value& saved);

private:
    static std::uint32_t landing_name(std::uint32_t other, std::uint32_t piece) {
        return (other ^ piece) << 1 | 1;
    }
    void search(std::uint32_t owner, std::uint32_t other, std::uint32_t piece, Memory& memory) const;

    Stage& stage_;
    Array<Contact> contacts_;
};

inline void Contacts::search(std::uint32_t owner, std::uint32_t other, std::uint32_t piece,
                             Memory& memory) const {
    const Ledger& ledger = stage_.ledgers[owner];
    memory.touching |= ledger.landed_on == landing_name(other, piece);
    for (std::uint32_t index = 0; index < ledger.contact_count; ++index) {
        const Contact& contact = contacts_[ledger.first_contact + index];
        if (contact.other != other || contact.piece != piece) continue;
        memory.points[contact.point] = &contact;
        memory.touching |= contact.touching;
    }
}

inline Contacts::Memory Contacts::recall(Couple couple, std::uint32_t piece) const {
    Memory memory;
    search(couple.body, couple.other, piece, memory);
    if (couple.other != the_map && !(memory.touching && memory.points[0])) {
        search(couple.other, couple.body, piece, memory);
    }
    return memory;
}

inline void Contacts::add(const Contact& contact) {
    if (contacts_.full()) return;
    Ledger& ledger = stage_.ledgers[contact.owner];
    if (ledger.contact_count++ == 0) ledger.first_contact = contacts_.size();
    contacts_.push_back(contact);
}

}  // namespace tw::detail::predictive
