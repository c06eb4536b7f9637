#include "cpu/thread_pool.hpp"

namespace tierline::cpu {

ThreadPool::~ThreadPool() {
    {
        const std::lock_guard lock{mutex_};
        stopping_ = true;
    }
    posted_.notify_all();
    for (std::thread& thread : threads_) thread.join();
}

void ThreadPool::add_thread() {
    threads_.emplace_back([this] {
        std::unique_lock lock{mutex_};
        while (!stopping_) {
            take_jobs(lock);
            posted_.wait(lock, [this] { return stopping_ || taken_ < count_; });
        }
    });
}

void ThreadPool::run(int count, const std::function<void(int)>& job) {
    std::unique_lock lock{mutex_};
    job_ = &job;
    count_ = count;
    taken_ = done_ = 0;
    posted_.notify_all();
    take_jobs(lock);
    finished_.wait(lock, [this] { return done_ == count_; });
}

void ThreadPool::take_jobs(std::unique_lock<std::mutex>& lock) {
    while (taken_ < count_) {
        const int index = taken_++;
        lock.unlock();
        (*job_)(index);
        lock.lock();
        if (++done_ == count_) finished_.notify_one();
    }
}

}  // namespace tierline::cpu
