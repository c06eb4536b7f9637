#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace tierline::cpu {

/// The job system of a game that brings none. Its threads sleep between frames.
class ThreadPool {
public:
    ThreadPool() = default;
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    ~ThreadPool();

    void add_thread();
    /// As `RunJobs`. The caller takes jobs too, so it never waits for a thread to wake.
    void run(int count, const std::function<void(int)>& job);

private:
    void take_jobs(std::unique_lock<std::mutex>& lock);

    std::mutex mutex_;
    std::condition_variable posted_, finished_;
    const std::function<void(int)>* job_ = nullptr;
    int count_ = 0, taken_ = 0, done_ = 0;
    bool stopping_ = false;
    std::vector<std::thread> threads_;
};

}  // namespace tierline::cpu
