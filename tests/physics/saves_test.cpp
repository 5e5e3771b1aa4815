#include <tickwork/core/random.hpp>
#include <tickwork/core/vocabulary.hpp>

#include "rig.hpp"

namespace tw::test {
namespace {

const std::vector<std::string_view> yard{
    "################",  //
    "#              #",  //
    "#   --         #",  //
    "#            # #",  //
    R"(#      /\      #)", R"(# ab#\/##\   # #)", "################",
};

class SavedPhysics : public testing::TestWithParam<const char*> {
protected:
    [[nodiscard]] static std::unique_ptr<Rig> make(const std::vector<std::string_view>& rows = yard) {
        auto rig = std::make_unique<Rig>(PhysicsSettings{.backend = GetParam(), .gravity = earth});
        rig->use_map(rows);
        return rig;
    }

    [[nodiscard]] std::unique_ptr<Rig> reloaded(const Rig& rig,
                                                const std::vector<std::string_view>& rows = yard) {
        auto loaded = make(rows);
        must((*loaded)->load(rig->save(words), rig->time(), words));
        return loaded;
    }

    Vocabulary words;
};

/// Does one thing that a game might, or more often nothing, so that bodies get to sleep.
void meddle(Rig& rig, Random random) {
    const auto any_body = [&] {
        const std::span<const std::uint32_t> live = rig->bodies().live();
        return rig->bodies().id(live[random.integer(0, static_cast<int>(live.size()) - 1)]);
    };
    const Vec2 place{random.uniform(30, 220), random.uniform(24, 40)};
    const Vec2 push{random.uniform(-200, 200), random.uniform(-300, 0)};
    const std::array<Shape, 3> shapes{Box{9, 7}, Circle{4}, Polygon{{{0, 4}, {9, 4}, {1, -5}}}};
    switch (rig->body_count() < 8 ? 0 : random.integer(0, 160)) {
        case 0:
        case 1:
            rig.listener({.position = place,
                          .velocity = push,
                          .elasticity = random.chance(0.3) ? 0.7 : 0,
                          .max_slope = random.chance(0.3) ? 0.9 : 0},
                         shapes[random.integer(0, 2)]);
            break;
        case 2: rig.listener({.position = place * 1.5, .fixed = true, .sensor = true}, Box{60, 30}); break;
        case 3: rig.add({.position = place, .velocity = {5, 0}, .kinematic = true}, Box{20, 3}); break;
        case 4:
        case 5: rig->destroy(any_body()); break;
        case 6: must(rig->set_velocity(any_body(), push)); break;
        case 7: must(rig->apply_force(any_body(), push * 50)); break;
        case 8: must(rig->set_position(any_body(), place)); break;
        case 9: {
            const BodyId a = any_body();
            const BodyId b = any_body();
            must(rig->create_spring(
                a, a == b ? BodyId() : b,
                {.damping = 2, .rest_length = 20, .trigger_length = 40, .snap_length = 150}));
            break;
        }
        default: break;
    }
}

std::vector<std::string> take_events(Rig& rig) {
    std::vector<std::string> lines;
    for (const PhysicsEvent& event : std::exchange(rig.events, {})) {
        lines.push_back(std::format("kind {} of {:x} and {:x}, spring {:x}, at {} with {}",
                                    static_cast<int>(event.kind), event.a.bits(), event.b.bits(),
                                    event.spring.bits(), event.time, event.impulse));
    }
    return lines;
}

TEST_P(SavedPhysics, GoesOnBitForBitWithTheSameEvents) {
    int sleepers_saved = 0;
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        Random random(seed);
        const auto straight = make();
        auto broken = make();
        for (int ticks = 0; ticks < 900; ++ticks) {
            const Random choices(random.next());
            meddle(*straight, choices);
            meddle(*broken, choices);
            if (random.chance(0.08)) {
                broken = reloaded(*broken);
                for (const std::uint32_t index : (*broken)->bodies().live()) {
                    const Body& body = (*broken)->bodies()[index];
                    sleepers_saved += body.dynamic() && body.flags.has(BodyFlag::asleep) ? 1 : 0;
                }
            }
            straight->run();
            broken->run();
            ASSERT_EQ(take_events(*broken), take_events(*straight)) << "seed " << seed << ", tick " << ticks;
            ASSERT_EQ(broken->hash(), straight->hash()) << "seed " << seed << ", tick " << ticks;
        }
    }
    EXPECT_GT(sleepers_saved, 20);
}

TEST_P(SavedPhysics, WakesWhatLayOnAFloorThatALaterMapLacks) {
    const auto before = make({"   ", "###"});
    const BodyId crate = before->add({.position = {24, 10}}, Box{8, 8});
    before->run(120);
    ASSERT_TRUE((*before)->asleep(crate));
    EXPECT_TRUE((*reloaded(*before, {"   ", "###"}))->asleep(crate));

    const auto after = reloaded(*before, {"   ", "# #"});
    after->run(30);
    EXPECT_GT((*after)->position(crate).y, 50);
}

/// Calls `visit` with each number and flag inside `value`.
void each_leaf(Value& value, const std::function<void(Value&)>& visit) {
    if (value.list()) {
        for (Value& item : *value.list()) each_leaf(item, visit);
    } else if (value.object()) {
        for (Member& member : *value.object()) each_leaf(member.value, visit);
    } else if (!value.text()) {
        visit(value);
    }
}

TEST_P(SavedPhysics, WithAnyOneValueChangedIsRefusedOrSafeToRun) {
    const auto rig = make();
    for (std::uint64_t ticks = 0; ticks < 100; ++ticks) {
        meddle(*rig, Random(ticks));
        rig->run();
    }
    Value saved = (*rig)->save(words);
    Random random(1);
    std::array<int, 2> outcomes{};
    each_leaf(saved, [&](Value& leaf) {
        const std::array<Value, 7> wrong{0, 1, 7, -1, 0xffff'fffe, 1e14, !leaf.boolean().value_or(false)};
        const Value right = std::exchange(leaf, wrong[leaf.boolean() ? 6 : random.integer(0, 5)]);
        Rig loaded({.backend = GetParam(), .max_bodies = 32, .max_events_per_tick = 500});
        loaded.use_map(yard);
        const bool accepted = loaded->load(saved, (*rig)->time(), words).has_value();
        if (accepted) loaded.run(2);
        ++outcomes[accepted ? 1 : 0];
        leaf = right;
    });
    EXPECT_GT(std::ranges::min(outcomes), 30);
}

INSTANTIATE_TEST_SUITE_P(Backends, SavedPhysics, testing::Values("arcade", "predictive"));

}  // namespace
}  // namespace tw::test
