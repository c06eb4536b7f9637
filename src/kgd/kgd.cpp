#include <tierline/kgd.hpp>

#include <new>

#include "kgd/kgd_queue.hpp"

KGDTask& KGDTask::operator=(const KGDTask& other) {
    if (this == &other) return *this;
    settings_ = other.settings_;
    if (place_.queue != nullptr) place_.queue->refile(*this);
    return *this;
}

KGDTask::~KGDTask() {
    if (place_.queue != nullptr) place_.queue->remove(*this);
}

void KGDTask::CreateTask(DWORD id, DWORD priority, void* execute_param, void* check_param) {
    settings_ = {id, priority, execute_param, check_param, false};
    if (place_.queue != nullptr) place_.queue->refile(*this);
}

void KGDTask::SetPriority(DWORD priority) {
    settings_.priority = priority;
    if (place_.queue != nullptr) place_.queue->refile(*this);
}

void KGDTask::ForceEndTask(DWORD /*code*/) {
    settings_.finished = true;
    if (place_.queue != nullptr) place_.queue->refile(*this);
}

KGDTaskQueue::KGDTaskQueue() : KGDTaskQueue(false) {}

KGDTaskQueue::KGDTaskQueue(bool unique_ids) : queue_(std::make_unique<tierline::detail::KgdQueue>(unique_ids)) {}

KGDTaskQueue::~KGDTaskQueue() {
    queue_->close();
}

int KGDTaskQueue::AddTask(KGDTask* task) {
#if defined(__cpp_exceptions)
    try {
        return queue_->add(task);
    } catch (const std::bad_alloc&) {
        return ERR_NOMEMORY;
    }
#else
    return queue_->add(task);
#endif
}

int KGDTaskQueue::ExecuteTask() {
    return queue_->run_pass();
}

int KGDTaskQueue::ClearTaskQueue() {
    queue_->clear();
    return ERR_OK;
}

BOOL KGDTaskQueue::FindTaskWithID(DWORD id, KGDTask** found) const {
    KGDTask* task = queue_->find(id);
    if (found == nullptr || task == nullptr) return 0;
    *found = task;
    return 1;
}

DWORD KGDTaskQueue::GetQueueLength() const {
    return static_cast<DWORD>(queue_->size());
}
