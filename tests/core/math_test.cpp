#include <gtest/gtest.h>
#include <tickwork/core/fixed.hpp>
#include <tickwork/core/geometry.hpp>
#include <tickwork/core/random.hpp>

#include <array>

namespace tw {
namespace {

TEST(Math, AgreesWithTheCLibrary) {
    Random random(1);
    for (int trial = 0; trial < 20'000; ++trial) {
        const double angle = random.uniform(-1, 1) * (trial % 2 == 0 ? 10 : 1e6);
        ASSERT_NEAR(tw::sin(angle), std::sin(angle), 1e-15);
        ASSERT_NEAR(tw::cos(angle), std::cos(angle), 1e-15);
        const double x = random.uniform(-50, 50);
        const double y = random.uniform(-50, 50);
        ASSERT_NEAR(tw::atan2(y, x), std::atan2(y, x), 2e-15);
        ASSERT_NEAR(tw::exp(x) / std::exp(x), 1, 1e-15);
        ASSERT_NEAR(tw::log(std::exp(x)), x, 2e-14);
        ASSERT_NEAR(tw::pow(std::abs(x), y / 10) / std::pow(std::abs(x), y / 10), 1, 1e-13);
    }
}

TEST(Math, HandlesTheEdges) {
    EXPECT_EQ(tw::cos(0), 1);
    EXPECT_EQ(tw::exp(0), 1);
    EXPECT_EQ(tw::exp(-1e9), 0);
    EXPECT_EQ(tw::log(1), 0);
    EXPECT_EQ(tw::pow(0, 2), 0);
    EXPECT_EQ(tw::atan2(0, -1), pi);
    EXPECT_LE(std::abs(tw::sin(1e300)), 1);
    EXPECT_TRUE(std::isnan(tw::sin(INFINITY)));
    EXPECT_EQ(floor_divide(-1, 16), -1);
    EXPECT_EQ(floor_divide(-16, 16), -1);
}

TEST(Geometry, PositiveAnglesTurnClockwiseOnScreen) {
    EXPECT_NEAR(rotated(Vec2{1, 0}, pi / 2).y, 1, 1e-15);
    const Affine map = Affine::from({10, 20}, pi / 2, {2, 3});
    EXPECT_NEAR(length(map.point({1, 1}) - Vec2{7, 22}), 0, 1e-14);
    EXPECT_NEAR(length((map.inverse() * map).point({4, 5}) - Vec2{4, 5}), 0, 1e-14);
}

TEST(Geometry, RectanglesThatOnlyTouchDoNotOverlap) {
    const Recti wide{0, 4, 10, 2};
    EXPECT_TRUE(wide.overlaps({4, 0, 2, 10}));
    EXPECT_FALSE(wide.overlaps({10, 4, 2, 2}));
    EXPECT_EQ(wide.intersection({8, 5, 9, 9}), (Recti{8, 5, 2, 1}));
}

TEST(Fixed, RoundsDownAndSaturates) {
    EXPECT_EQ(Fixed(1.5) * Fixed(-2.25), Fixed(-3.375));
    EXPECT_EQ((Fixed(-1) / 3).raw(), -21846);
    EXPECT_EQ(Fixed(-0.5).floor(), -1);
    EXPECT_EQ(Fixed(2.5).round(), 3);
    EXPECT_EQ(Fixed(30'000) + 30'000, Fixed(1e9));
    EXPECT_EQ(Fixed(-1) / 0, Fixed(-1e9));
    EXPECT_EQ(Fixed(std::nan("")), 0);
}

TEST(Random, CoversARangeEvenlyAndRepeatsFromItsState) {
    Random random(7);
    std::array<int, 5> counts{};
    for (int trial = 0; trial < 10'000; ++trial) ++counts.at(random.integer(-2, 2) + 2);
    for (const int count : counts) EXPECT_NEAR(count, 2000, 150);
    EXPECT_EQ(Random(random.state()).next(), Random(random).next());
}

}  // namespace
}  // namespace tw
