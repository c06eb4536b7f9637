// Draw order with no tasks at all, for a game that keeps its own lists.

#include <array>
#include <iostream>
#include <vector>

#include <tierline/box_order.hpp>
#include <tierline/sorter.hpp>

int main() {
    struct Thing {
        const char* name;
        std::int16_t layer;
        float y;
    };
    const std::vector<Thing> things{{"carrier", 2, 90}, {"tank", 1, 95}, {"ground", 0, 0}, {"tree", 1, 80}};
    std::vector<tierline::DepthKey> keys;
    keys.reserve(things.size());
    for (const Thing& thing : things) keys.push_back(tierline::depth_key(thing.layer, thing.y).value_or(0));

    tierline::Sorter sorter;  // keep it from frame to frame
    for (const std::uint32_t index : sorter.sort(keys)) std::cout << things[index].name << ' ';
    std::cout << '\n';

    // In an isometric picture no key can put a long wall between these two units. Their boxes can.
    const std::array names{"wall", "near unit", "far unit"};
    const std::vector<tierline::Box> boxes{{{0, 0, 0}, {5, 1, 2}}, {{0, 1, 0}, {1, 2, 2}}, {{4, -1, 0}, {5, 0, 2}}};
    for (const tierline::BoxSlice& slice : tierline::order_boxes(boxes)) std::cout << names.at(slice.box) << ", ";
    std::cout << '\n';
}
