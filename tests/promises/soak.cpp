// Adds and retires as many tasks as its argument says, half in a queue and half in a scene.
// It fails if memory grows once warm, or if an old handle names a task again.

#include <array>
#include <chrono>
#include <iostream>
#include <string>

#include <tierline/queue.hpp>
#include <tierline/random.hpp>
#include <tierline/scene.hpp>

#include "promises/heap.hpp"

namespace {

using namespace tierline;
using namespace std::chrono_literals;

struct Mayfly {
    std::uint32_t frames;
    void update(Duration /*dt*/) { --frames; }
    [[nodiscard]] bool finished() const { return frames == 0; }
    static void draw(int& count) { ++count; }
};

/// `add(number)` adds a task that lives for at most 8 frames.
template <class Add, class Draw>
bool soak(const char* name, std::uint64_t count, Tasks& tasks, Add add, Draw draw) {
    constexpr std::uint64_t adds_a_frame = 250;
    const std::uint64_t frames = count / adds_a_frame;
    std::array<TaskId, 16> recent{};
    std::array<TaskId, 256> stale{};
    std::size_t warm_bytes = 0;
    std::uint64_t revived = 0;
    for (std::uint64_t frame = 0; frame < frames; ++frame) {
        // The first half of `stale` keeps the oldest handles of all, and the second half ever newer ones.
        TaskId& sample = recent[frame % recent.size()];
        stale[frame < stale.size() ? frame : stale.size() / 2 + frame % (stale.size() / 2)] = sample;
        for (std::uint64_t number = 0; number < adds_a_frame; ++number) sample = add(frame * adds_a_frame + number);
        if (!tasks.alive(sample)) return false;
        for (const TaskId handle : stale) revived += tasks.alive(handle) || tasks.end(handle) ? 1U : 0U;
        tasks.update(10ms);
        if (frame % 16 == 0) draw();
        if (frame == 1000) warm_bytes = test::heap_use().bytes;
    }
    const std::size_t bytes = test::heap_use().bytes;
    std::cout << name << ": " << frames * adds_a_frame << " tasks, " << warm_bytes << " bytes once warm and " << bytes
              << " at the end, " << revived << " handles revived\n";
    return bytes <= warm_bytes && revived == 0;
}

bool soak_queue(std::uint64_t count) {
    Queue<int> queue;
    int drawn = 0;
    const auto add = [&](std::uint64_t number) {
        const Mayfly task{1 + static_cast<std::uint32_t>(number % 8)};
        if (number % 5 == 0) return queue.spawn(task, {}, wait, Duration{35ms});
        return queue.add(task, {.depth = static_cast<float>(number % 97), .id = number});
    };
    return soak("queue", count, queue, add, [&] { queue.draw(drawn); });
}

bool soak_scene(std::uint64_t count) {
    Assets assets;
    Scene scene{assets};
    scene.add_layer("units");
    const Clip blast = *Clip::make({{{Frame::whole(*assets.add_image(Bitmap{{8, 8}, white})), 60ms}}}, Play::once);
    Random random{1};
    DrawList list;
    // The front moves on for ever, so nothing may be kept for the places that it has left.
    View view{.viewport = {0, 0, 4000, 4000}};
    const auto add = [&](std::uint64_t number) {
        const std::uint64_t front = number / 16;
        view.centre.x = static_cast<float>(front);
        return scene.add(Sprite{blast, Play::once}, {.at = {view.centre.x, random.between(-1500, 1500)}});
    };
    return soak("scene", count, scene, add, [&] {
        list.clear();
        scene.draw(view, list);
    });
}

}  // namespace

int main(int argc, char** argv) {
    const std::uint64_t count = argc > 1 ? std::stoull(argv[1]) : 100'000'000;
    return soak_queue(count / 2) && soak_scene(count / 2) ? 0 : 1;
}
