#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <utility>

#include <tierline/random.hpp>

#include "queue/probe.hpp"

namespace tierline::test {
namespace {

using Order = QueueTest;

TEST_F(Order, LayersComeFirstThenDepthsThenAge) {
    add("e", {.layer = 1, .depth = -9});
    add("c", {.depth = 2});
    add("d", {.depth = 2});
    add("b", {.depth = 1});
    add("a", {.layer = -32768, .depth = 99});
    EXPECT_EQ(picture(), "abcde");
}

TEST_F(Order, EveryDepthOrdersExactly) {
    constexpr float tiny = std::numeric_limits<float>::denorm_min();
    char name = 'k';
    for (const float depth : {HUGE_VALF, 500002.F, 500001.F, 6000.F, 5000.F, tiny, 0.F, -tiny, -1.F, -5000.F, -3e38F}) {
        EXPECT_EQ(queue.placement(add({name--}, {.depth = depth})).value_or(QueuePlacement{}).depth, depth);
    }
    EXPECT_EQ(picture(), "abcdefghijk");
}

TEST_F(Order, ANanIsRefused) {
    const auto three = add("3", {.depth = 3});
    EXPECT_EQ(add("n", {.depth = NAN}).status(), Code::invalid);
    add("1", {.depth = 1});
    add("2", {.depth = 2});
    EXPECT_EQ(queue.set_depth(three, NAN), Code::invalid);
    EXPECT_EQ(picture(), "123");
}

TEST_F(Order, AMoveToAnotherLayerInAPassChangesNoUpdate) {
    const auto a = add("A", {.layer = 1});
    probe(add("B", {.layer = 2})).on_update = [&](Me) { queue.set_layer(a, 5); };
    add("C", {.layer = 3});
    EXPECT_EQ(pass(), "ABC");
    EXPECT_EQ(picture(), "BCA");
}

TEST_F(Order, AFamilySortsAsOneObjectBySubOrder) {
    const auto parent = add("P", {.depth = 100});
    add("u", {.depth = 100});
    const auto over = add("o", {.depth = 70, .parent = parent, .sub = 1});
    add("s", {.depth = 110, .parent = parent, .sub = -1});
    add("g", {.parent = over, .sub = -5});
    add("b", {.layer = 1, .parent = parent});
    EXPECT_EQ(picture(), "sPgoub");
    queue.set_sub(over, -2);
    EXPECT_EQ(picture(), "gosPub");
    queue.set_layer(parent, 1);
    EXPECT_EQ(picture(), "ugosPb");
}

TEST_F(Order, AGroupsChildrenSortEachOnTheirOwnAndHideWithIt) {
    const auto group = queue.add(Group{});
    add("c", {.depth = 3, .parent = group});
    const auto a = add("a", {.depth = 1, .parent = group});
    add("b", {.depth = 2});
    EXPECT_EQ(picture(), "abc");
    queue.set_visible(a, false);
    queue.set_visible(group, false);
    EXPECT_EQ(picture(), "b");
    queue.set_visible(group, true);
    EXPECT_EQ(picture(), "bc");
}

using Visits = std::vector<std::uint64_t>;

/// What a crowd's tasks say of themselves, by age.
struct Census {
    Random random{5};
    std::map<std::uint64_t, std::pair<std::int16_t, float>> places;
};

template <std::size_t Type>
struct Drifter {
    Census* census;
    std::uint64_t number;

    void update(Queue<Visits>::Self self, Duration /*dt*/) const {
        float& depth = census->places[number].second;
        if (census->random.below(4) == 0) depth += static_cast<float>(census->random.below(9)) / 2 - 2;
        self.queue().set_depth(self, depth);
        if (census->random.below(12) == 0) census->places.erase(number);
    }
    [[nodiscard]] bool finished() const { return !census->places.contains(number); }
    void draw(Visits& visits) const { visits.push_back(number); }
};

template <std::size_t... Types>
void add_drifter(Queue<Visits>& queue, Census& census, std::uint64_t number, std::index_sequence<Types...> /*types*/) {
    const auto [layer, depth] = census.places[number] = {census.random.below(3), census.random.below(40)};
    const std::size_t type = census.random.below(2) == 0 ? 0 : census.random.below(sizeof...(Types));
    const QueuePlacement placement{.layer = layer, .depth = depth, .id = number};
    ((type == Types ? queue.add(Drifter<Types>{&census, number}, placement).status() : Status{}), ...);
}

TEST(Crowd, OfManyTypesThatComeGoAndDriftIsAlwaysInOrder) {
    Census census;
    Queue<Visits> queue;
    std::uint64_t added = 0;
    for (int frame = 0; frame < 40; ++frame) {
        while (queue.size() < 1500) add_drifter(queue, census, added++, std::make_index_sequence<35>{});
        queue.update(1ms);
        Visits expected;
        for (const auto& [number, place] : census.places) {
            expected.push_back(number);
            ASSERT_EQ(queue.id_of(queue.find(number)), number);
        }
        std::ranges::stable_sort(expected, {}, [&](std::uint64_t number) { return census.places[number]; });
        Visits visits;
        queue.draw(visits);
        ASSERT_EQ(visits, expected);
    }
}

}  // namespace
}  // namespace tierline::test
