// What `predictive` remembers between ticks, as a value. Paths and expectations are kept as they are, since
// one worked out again from a later time would round differently.
#include "saving.hpp"

#include "saved_bodies.hpp"

#include <algorithm>

namespace tw::detail::predictive {
namespace {

constexpr double farthest_saved_cell = 1 << 30;

/// JSON has no infinity, so a time that never comes is saved as the largest number.
constexpr double saved_never = std::numeric_limits<double>::max();

double saved_time(double time) {
    return std::min(time, saved_never);
}

double loaded_time(double time) {
    if (time < saved_never) return time;
    return never;
}

struct SavedTrack : Path, Ledger {
    double due = never;
    std::uint32_t partner = nobody;
    Vec2 extent;
    Vec2 cell;
    std::uint32_t level = 0;
    std::uint32_t lonely_cells = 0;
    Mode mode = Mode::flying;
    bool held = false;
    bool halted = false;
    bool as_written = false;
    bool swinging = false;
    bool lifted = false;
    std::uint32_t steps_idle = 0;
    std::uint32_t strained = 0;
    std::uint32_t companions = 0;
};

Description describe_tracks() {
    const FieldOptions quantity{.min = -max_quantity, .max = max_quantity};
    const FieldOptions moment{.min = -max_quantity};
    const FieldOptions byte{.max = std::numeric_limits<std::uint8_t>::max()};
    return describe<SavedTrack>("track")
        .field("position", &SavedTrack::position, quantity)
        .field("velocity", &SavedTrack::velocity, quantity)
        .field("acceleration", &SavedTrack::acceleration,
               {.min = -max_quantity * max_quantity, .max = max_quantity * max_quantity})
        .field("start", &SavedTrack::start, quantity)
        .field("angle", &SavedTrack::angle, quantity)
        .field("spin", &SavedTrack::spin, quantity)
        .field("due", &SavedTrack::due, moment)
        .field("partner", &SavedTrack::partner)
        .field("extent", &SavedTrack::extent, {.min = 0, .max = 4 * max_quantity})
        .field("cell", &SavedTrack::cell, {.min = -farthest_saved_cell, .max = farthest_saved_cell})
        .field("level", &SavedTrack::level, {.max = Grid::max_levels - 1})
        .field("lonely_cells", &SavedTrack::lonely_cells, {.max = 15})
        .field("mode", &SavedTrack::mode,
               {.choices = {"absent", "fixed", "driven", "flying", "resting", "asleep"}})
        .field("held", &SavedTrack::held)
        .field("halted", &SavedTrack::halted)
        .field("as_written", &SavedTrack::as_written)
        .field("swinging", &SavedTrack::swinging)
        .field("lifted", &SavedTrack::lifted)
        .field("sense_due", &SavedTrack::sense_due, moment)
        .field("piece", &SavedTrack::piece)
        .field("landed_on", &SavedTrack::landed_on)
        .field("seconds_still", &SavedTrack::seconds_still)
        .field("embedded", &SavedTrack::embedded)
        .field("idle_steps", &SavedTrack::steps_idle, byte)
        .field("strain", &SavedTrack::strained, byte)
        .field("company", &SavedTrack::companions, byte);
}

Description describe_progress() {
    return describe<Progress>("progress")
        .field("step_length", &Progress::step_length, {.min = 0, .max = max_quantity})
        .field("spring_due", &Progress::spring_due, {.min = -max_quantity})
        .field("spring_due_stale", &Progress::spring_due_stale)
        .field("steps", &Progress::steps)
        .field("any_halted", &Progress::any_halted);
}

struct SavedContact : Contact {
    bool second_point = false;
};

Description describe_contacts() {
    return describe<SavedContact>("contact point")
        .field("owner", &SavedContact::owner)
        .field("other", &SavedContact::other)
        .field("piece", &SavedContact::piece)
        .field("normal_force", &SavedContact::normal_force)
        .field("friction_force", &SavedContact::friction_force)
        .field("second_point", &SavedContact::second_point)
        .field("touching", &SavedContact::touching);
}

SavedTrack saved_track(const Stage& stage, std::uint32_t body) {
    const Track& track = stage.tracks[body];
    Ledger ledger = stage.ledgers[body];
    ledger.sense_due = saved_time(ledger.sense_due);
    const bool stale =
        track.partner < lookout && stage.tracks[track.partner].version != track.partner_version;
    return {track.path,
            ledger,
            saved_time(track.due),
            stale ? nobody : track.partner,
            track.extent.as<double>(),
            track.cell.as<double>(),
            track.level,
            track.lonely_cells,
            track.mode,
            track.held,
            track.halted,
            track.as_written,
            track.swinging,
            track.lifted,
            ledger.idle_steps,
            ledger.strain,
            ledger.company};
}

Result<> load_track(Stage& stage, std::uint32_t body, const SavedTrack& saved) {
    Track& track = stage.tracks[body];
    if (track.dynamic() ? saved.mode < Mode::flying : saved.mode != track.mode) return damaged_save("tracks");
    track.path = static_cast<const Path&>(saved);
    track.extent = saved.extent.as<float>();
    track.cell = saved.cell.as<int>();
    track.level = static_cast<std::uint8_t>(saved.level);
    track.lonely_cells = saved.lonely_cells;
    track.mode = saved.mode;
    track.held = saved.held;
    track.halted = saved.halted;
    track.as_written = saved.as_written;
    track.swinging = saved.swinging;
    track.lifted = saved.lifted;
    track.listed = false;

    Ledger& ledger = stage.ledgers[body];
    ledger.sense_due = loaded_time(saved.sense_due);
    ledger.piece = saved.piece;
    ledger.landed_on = saved.landed_on;
    ledger.seconds_still = saved.seconds_still;
    ledger.embedded = saved.embedded;
    ledger.idle_steps = static_cast<std::uint8_t>(saved.steps_idle);
    ledger.strain = static_cast<std::uint8_t>(saved.strained);
    ledger.company = static_cast<std::uint8_t>(saved.companions);

    stage.body(body).flags.set(BodyFlag::asleep, track.mode == Mode::asleep);
    stage.body(body).flags.set(BodyFlag::in_flight, track.moving());
    return {};
}

/// Whether a search of `body` could have found `partner`.
bool can_expect(const Stage& stage, std::uint32_t body, std::uint32_t partner) {
    const Track& track = stage.tracks[body];
    if (partner == nobody || partner == the_solver) return true;
    if (partner == lookout) return track.filed;
    if (partner == the_map) return track.solid && track.dynamic() && !stage.scene.scenery.empty();
    if (partner == body || partner >= stage.tracks.size()) return false;
    const Track& other = stage.tracks[partner];
    return track.solid && other.filed && other.solid && (track.dynamic() || other.dynamic());
}

Result<> load_tracks(Stage& stage, const Value& saved) {
    const BodyStore& bodies = stage.scene.bodies;
    TW_LET(rows, read_body_table<SavedTrack>(describe_tracks(), saved["tracks"], bodies));
    TW_LET(resting, read_indices(saved["resting"], bodies));
    for (std::size_t row = 0; row < rows.size(); ++row)
        TW_TRY(load_track(stage, bodies.live()[row], rows[row]));

    stage.resting.clear();
    for (const std::uint32_t body : resting) stage.tracks[stage.resting.push_back(body)].listed = true;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const std::uint32_t body = bodies.live()[row];
        if (rows[row].mode == Mode::resting && !stage.tracks[body].listed) return damaged_save("tracks");
        stage.expect(body, loaded_time(rows[row].due),
                     can_expect(stage, body, rows[row].partner) ? rows[row].partner : nobody);
    }
    return {};
}

}  // namespace

Value Grid::save() const {
    std::vector<std::uint32_t> filed;
    for (std::uint32_t body : buckets_) {
        for (; body != nobody; body = tracks_[body].next_in_bucket) filed.push_back(body);
    }
    // Filing puts a body at the head of its bucket.
    std::ranges::reverse(filed);
    std::vector<std::uint32_t> giants;
    for (const Giant& giant : std::span(layout_.giants).first(layout_.giants_listed))
        giants.push_back(giant.body);

    Value saved;
    saved.set("filed", write_indices(filed));
    saved.set("giants", write_indices(giants));
    saved.set("cell_size", layout_.cell_sizes[0]);
    saved.set("stride", layout_.stride);
    saved.set("solids_when_tuned", layout_.solids_when_tuned);
    saved.set("searches", layout_.searches);
    saved.set("found", layout_.found);
    saved.set("crossings", layout_.crossings);
    return saved;
}

Result<> Grid::load(const Value& saved, const BodyStore& bodies) {
    const auto count = [&](std::string_view key) {
        return static_cast<std::uint64_t>(saved[key].integer().value_or(0));
    };
    TW_LET(filed, read_indices(saved["filed"], bodies));
    TW_LET(giants, read_indices(saved["giants"], bodies));
    const auto is_filed = [&](std::uint32_t body) { return tracks_[body].filed; };
    const auto is_giant = [&](std::uint32_t body) { return is_filed(body) && tracks_[body].level > 0; };
    const double cell_size = saved["cell_size"].number().value_or(0);
    if (!std::ranges::all_of(filed, is_filed) || !std::ranges::all_of(giants, is_giant) ||
        std::ssize(filed) != std::ranges::count_if(tracks_, [](const Track& track) { return track.filed; }) ||
        !(cell_size >= smallest_cell && cell_size <= 1 / smallest_cell) ||
        count("solids_when_tuned") > tracks_.capacity()) {
        return damaged_save("cells");
    }

    clear(cell_size, static_cast<std::uint32_t>(count("solids_when_tuned")));
    // With rows any closer or farther, two of the nine cells around a body would share a bucket.
    if (count("stride") < 3 || count("stride") > buckets_.size() / 4) return damaged_save("cells");
    layout_.stride = static_cast<std::uint32_t>(count("stride"));
    layout_.searches = count("searches");
    layout_.found = count("found");
    layout_.crossings = count("crossings");
    for (const std::uint32_t body : filed) file(body);

    const std::uint32_t giant_count = layout_.giant_count;
    layout_.giants_listed = 0;
    for (const std::uint32_t body : giants) enlist_giant(body);
    layout_.giant_count = giant_count;
    return {};
}

Value Contacts::save() const {
    std::vector<SavedContact> rows;
    for (std::uint32_t place = 0; place < contacts_.size(); ++place) {
        const Contact& contact = contacts_[place];
        const Ledger& ledger = stage_.ledgers[contact.owner];
        if (place - ledger.first_contact < ledger.contact_count)
            rows.push_back({contact, contact.point == 1});
    }
    return write_table(describe_contacts(), rows);
}

Result<> Contacts::load(const Value& saved) {
    TW_LET(rows, read_table<SavedContact>(describe_contacts(), saved));
    for (SavedContact& row : rows) {
        if (row.owner >= stage_.ledgers.size()) return damaged_save("contact points");
        const bool continues_run = !contacts_.empty() && contacts_.back().owner == row.owner;
        if (!continues_run && stage_.ledgers[row.owner].contact_count > 0)
            return damaged_save("contact points");
        row.point = row.second_point ? 1 : 0;
        add(row);
    }
    return {};
}

Value Touches::save() const {
    std::vector<SavedPair> rows;
    for (const Pair& pair : pairs_)
        rows.push_back(SavedPair::of(pair.a, pair.b, pair.tag_a, pair.tag_b, pair.listening.bits()));
    return write_table(describe_pair<SavedPair>(), rows);
}

Result<> Touches::load(const Value& saved) {
    TW_LET(rows, read_table<SavedPair>(describe_pair<SavedPair>(), saved));
    if (rows.size() > pairs_.capacity()) return fail(pairs_.full_error());
    for (const SavedPair& row : rows) {
        const Couple couple{row.first().index, row.second() ? row.second().index : the_map};
        if (couple.body == couple.other) return damaged_save("contacts");
        pairs_.push_back({key_of(couple), row.first(), row.second(), static_cast<std::uint64_t>(row.tag_a),
                          static_cast<std::uint64_t>(row.tag_b),
                          PhysicsEventKinds::from_bits(row.listening)});
    }
    if (!std::ranges::is_sorted(pairs_, {}, &Pair::key)) return damaged_save("contacts");
    return {};
}

Value Springs::save() const {
    return Value::List(long_.begin(), long_.end());
}

void Springs::load(const Value& saved) {
    const std::span<const Value> sides = saved.items();
    for (std::size_t index = 0; index < std::min<std::size_t>(sides.size(), long_.size()); ++index)
        long_[index] = sides[index].boolean().value_or(false);
}

Value save_memory(const Stage& stage, const Contacts& contacts, const Touches& touches,
                  const Springs& springs) {
    std::vector<SavedTrack> tracks;
    for (const std::uint32_t body : stage.scene.bodies.live()) tracks.push_back(saved_track(stage, body));
    Value saved;
    saved.set("tracks", write_table(describe_tracks(), tracks));
    saved.set("resting", write_indices(stage.resting.span()));
    Progress progress = stage.progress;
    progress.spring_due = saved_time(progress.spring_due);
    saved.set("progress", describe_progress().read(&progress, {}));
    saved.set("grid", stage.grid.save());
    saved.set("contacts", contacts.save());
    saved.set("touches", touches.save());
    saved.set("spring_sides", springs.save());
    return saved;
}

Result<> load_memory(const Value& saved, Stage& stage, Contacts& contacts, Touches& touches,
                     Springs& springs) {
    Vocabulary no_names;
    TW_TRY(describe_progress().write(&stage.progress, saved["progress"], no_names));
    stage.progress.step_end = stage.now();
    stage.progress.spring_due = loaded_time(stage.progress.spring_due);
    TW_TRY(load_tracks(stage, saved));
    TW_TRY(stage.grid.load(saved["grid"], stage.scene.bodies));
    TW_TRY(contacts.load(saved["contacts"]));
    springs.load(saved["spring_sides"]);
    return touches.load(saved["touches"]);
}

}  // namespace tw::detail::predictive
