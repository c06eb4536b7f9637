// A tank explodes beneath a carrier, on ground that stays.

#include <cstdio>
#include <string>

#include <tierline/kgd.hpp>

namespace {

class Picture : public KGDTask {
public:
    Picture(char letter, int frames) : letter_(letter), frames_(frames) {}
    DWORD ExecuteTask(void* screen) override {
        *static_cast<std::string*>(screen) += letter_;
        return 0;
    }
    BOOL CheckTaskActive(void* /*unused*/) override { return --frames_; }

private:
    char letter_;
    int frames_;
};

}  // namespace

int main() {
    std::string screen;
    KGDTaskQueue queue;
    const auto add = [&](char letter, int frames, DWORD priority) {
        auto* task = new Picture{letter, frames};
        task->CreateTask(priority, priority, &screen);
        queue.AddTask(task);
    };
    add('c', 3, 1);
    add('g', 1000, 9);
    add('b', 2, 5);
    for (int frame = 0; frame < 4; ++frame) {
        queue.ExecuteTask();
        screen += '|';
    }
    std::puts(screen.c_str());
    return screen == "gbc|gbc|gc|g|" && queue.GetQueueLength() == 1 ? 0 : 1;
}
