#pragma once

#include <cstdint>
#include <memory>
#include <type_traits>

#include <tierline/detail/api.hpp>

// The task queue of Wu Zhenhua's 2003 article, under its own global names. New code is better served by
// <tierline/queue.hpp>; docs/kgd.md compares the two.

// The same types as <windows.h> declares, so it may come before or after.
#if defined(_WIN32) && !defined(__LP64__)
using DWORD = unsigned long;
#else
using DWORD = std::uint32_t;
#endif
using BOOL = int;

namespace tierline::detail {

class KgdQueue;

/// Where a task stands in its queue, which may lag behind what the task says of itself.
struct KgdPlace {
    KgdQueue* queue = nullptr;
    std::uint64_t birth = 0;
    DWORD id = 0, priority = 0;
    bool finished = false;
    bool cleared = false;   ///< The queue was cleared during this task's step.
    bool released = false;  ///< Its `Release` has begun.
};

}  // namespace tierline::detail

// NOLINTBEGIN(readability-identifier-naming): the names are the article's

/// Derive from this, make one with `new`, call `CreateTask`, and give it to a queue.
class TIERLINE_API KGDTask {
public:
    KGDTask() = default;
    /// A copy has the same settings, and is in no queue.
    KGDTask(const KGDTask& other) : settings_(other.settings_) {}
    KGDTask& operator=(const KGDTask& other);
    /// A task that the game deletes leaves its queue without a `Release`. Not allowed from its own overrides.
    virtual ~KGDTask();

    /// The task's work, once a pass. The result is ignored.
    virtual DWORD ExecuteTask(void* execute_param) = 0;
    /// Called after each `ExecuteTask`. Non-zero: go on. Zero: the task has finished.
    virtual BOOL CheckTaskActive(void* check_param) = 0;
    /// Called once, just before the queue deletes the task. The result is ignored.
    virtual DWORD Release() { return 0; }

    /// Makes the task live, also if it has finished but is not yet released. Without this call, a task has ID and
    /// priority 0 and is released without running.
    void CreateTask(DWORD id, DWORD priority, void* execute_param = nullptr, void* check_param = nullptr);
    void SetExecuteParam(void* param) { settings_.execute_param = param; }
    void SetCheckTaskEndParam(void* param) { settings_.check_param = param; }
    /// A queued task takes its new place from the next pass, and keeps its age among equals.
    void SetPriority(DWORD priority);
    /// Finishes the task, whatever its check says. It is released when a pass next reaches it. The code is ignored.
    void ForceEndTask(DWORD code = 0);
    // NOLINTNEXTLINE(modernize-use-nodiscard): the article's code ignores the result
    DWORD GetTaskID() const { return settings_.id; }

private:
    friend class tierline::detail::KgdQueue;

    struct {
        DWORD id = 0, priority = 0;
        void* execute_param = nullptr;
        void* check_param = nullptr;
        bool finished = true;
    } settings_;
    tierline::detail::KgdPlace place_;
};

/// Owns tasks and runs them: the larger priority first, and among equals the newest first.
/// A task may call anything here from its overrides, but must not destroy the queue.
class TIERLINE_API KGDTaskQueue {
public:
    // NOLINTNEXTLINE(performance-enum-size): the calls return these as ints
    enum { ERR_OK = 0, ERR_NOMEMORY, ERR_NOEXIST, ERR_IDEXIST, ERR_INVALID, ERR_BUSY };

    KGDTaskQueue();
    /// With `unique_ids`, `AddTask` refuses the ID of a task that has not finished.
    explicit KGDTaskQueue(bool unique_ids);
    KGDTaskQueue(const KGDTaskQueue&) = delete;
    KGDTaskQueue& operator=(const KGDTaskQueue&) = delete;
    /// Clears. Here an exception from a `Release` is dropped.
    virtual ~KGDTaskQueue();

    /// Takes the task over on `ERR_OK`; after any other answer, nothing has changed. `ERR_INVALID`: it is null, or
    /// already in a queue. Added during a pass, it runs in that pass only if it sorts after the task that followed
    /// the running one when that one's step began. Cost: O(log n).
    int AddTask(KGDTask* task);
    /// One pass: each live task takes a step, and each finished one is released and deleted.
    /// `ERR_BUSY` during a pass or a clear. A task's exception ends the pass and leaves the queue whole.
    int ExecuteTask();
    /// Releases and deletes every task, in running order; one that is in its step, as soon as that returns.
    /// Tasks added meanwhile go too; past one for each task and 65,536 more, adding them gives `ERR_BUSY`.
    /// After an exception from a `Release`, the tasks not yet reached stay.
    int ClearTaskQueue();
    /// Gives the first task with this ID in running order, even a finished one. If there is none, or `found` is
    /// null, returns 0 and writes nothing. Cost: O(log n).
    BOOL FindTaskWithID(DWORD id, KGDTask** found) const;
#if defined(__cpp_rtti) || defined(_CPPRTTI)
    /// The same, but it also misses if that task is not a `Task`.
    template <class Task>
        requires std::is_base_of_v<KGDTask, Task>
    BOOL FindTaskWithID(DWORD id, Task** found) const {
        KGDTask* task = nullptr;
        FindTaskWithID(id, &task);
        auto* typed = dynamic_cast<Task*>(task);
        if (found == nullptr || typed == nullptr) return 0;
        *found = typed;
        return 1;
    }
#endif
    /// Counts finished tasks too, until their `Release` has returned.
    // NOLINTNEXTLINE(modernize-use-nodiscard): the article's code ignores the result
    DWORD GetQueueLength() const;

private:
    std::unique_ptr<tierline::detail::KgdQueue> queue_;
};

// NOLINTEND(readability-identifier-naming)
