// The queue as the 2003 article has it. The larger priority runs first, so the ground gets the largest.

#include <iostream>

#include <tierline/kgd.hpp>

namespace {

class Picture : public KGDTask {
public:
    Picture(const char* name, int frames) : name_(name), frames_left_(frames) {}

    DWORD ExecuteTask(void* /*param*/) override {
        std::cout << name_ << ' ';
        return 0;
    }
    BOOL CheckTaskActive(void* /*param*/) override { return static_cast<BOOL>(--frames_left_ > 0); }

private:
    const char* name_;
    int frames_left_;
};

void add(KGDTaskQueue& queue, DWORD id, DWORD priority, Picture* task) {
    task->CreateTask(id, priority);
    queue.AddTask(task);  // the queue deletes it when it is done
}

}  // namespace

int main() {
    KGDTaskQueue queue;
    add(queue, 1, 1, new Picture{"carrier", 100});
    add(queue, 2, 9, new Picture{"ground", 100});
    add(queue, 3, 5, new Picture{"blast", 2});
    for (int frame = 0; frame < 3; ++frame) {
        queue.ExecuteTask();
        std::cout << '\n';
    }
}
