/// @file
/// @brief The workers of the thread pool, which share tasks without locks.
#include "refk/runtime/thread_pool.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <thread>
#include <vector>

namespace refk {
namespace {

/// How long a worker stays awake for the next job. Kernels tend to come in quick succession, and waking is slow.
constexpr std::chrono::microseconds kLinger{100};

int usable_cores() {
#if defined(__linux__)
    if (cpu_set_t cores; sched_getaffinity(0, sizeof cores, &cores) == 0) {
        return CPU_COUNT(&cores);
    }
#endif
    return static_cast<int>(std::max(1u, std::thread::hardware_concurrency()));
}

}  // namespace

/// The threads and the one job that they are working on.
///
/// The caller waits only for tasks that a worker has claimed, never for a worker to wake.
class ThreadPool::Workers {
public:
    ~Workers() {
        stopping_ = true;
        announce();
        threads_.clear();
    }

    void start(int count) {
        for (int index = 0; index < count; ++index) {
            threads_.emplace_back([this] { serve(); });
        }
    }

    bool belong_to_this_process() const { return process_ == getpid(); }

    /// Runs a job, or returns false if another is under way.
    bool try_run(std::int64_t count, const std::function<void(std::int64_t)>& task) {
        if (busy_.exchange(true)) {
            return false;
        }
        task_ = &task;
        count_ = count;
        unfinished_ = count;
        unclaimed_ = count;
        announce();
        drain();
        while (unfinished_ > 0) {
            std::this_thread::yield();
        }
        busy_ = false;
        return true;
    }

private:
    void announce() {
        ++generation_;
        generation_.notify_all();
    }

    void drain() {
        for (std::int64_t left = unclaimed_; left > 0;) {
            // The job cannot end while a claim is held, so task_ and count_ are safe to read after one.
            if (unclaimed_.compare_exchange_weak(left, left - 1)) {
                (*task_)(count_ - left);
                --unfinished_;
                left = unclaimed_;
            }
        }
    }

    void serve() {
        for (int seen = generation_; !stopping_; seen = generation_) {
            drain();
            const auto deadline = std::chrono::steady_clock::now() + kLinger;
            while (generation_ == seen && std::chrono::steady_clock::now() < deadline) {
                std::this_thread::yield();
            }
            generation_.wait(seen);
        }
    }

    const pid_t process_ = getpid();
    const std::function<void(std::int64_t)>* task_ = nullptr;
    std::int64_t count_ = 0;
    std::atomic<std::int64_t> unclaimed_{0};
    std::atomic<std::int64_t> unfinished_{0};
    std::atomic<int> generation_{0};
    std::atomic<bool> busy_{false};
    std::atomic<bool> stopping_{false};
    std::vector<std::jthread> threads_;
};

ThreadPool::ThreadPool(int threads)
    : size_(threads > 0 ? threads : usable_cores()), workers_(std::make_unique<Workers>()) {
    workers_->start(size_ - 1);
}

ThreadPool::~ThreadPool() {
    if (!workers_->belong_to_this_process()) {
        // A forked child has the handles but not the threads, and would wait for them for ever.
        static_cast<void>(workers_.release());
    }
}

void ThreadPool::parallel_for(std::int64_t count, const std::function<void(std::int64_t)>& task) {
    if (count > 1 && size_ > 1 && workers_->try_run(count, task)) {
        return;
    }
    for (std::int64_t index = 0; index < count; ++index) {
        task(index);
    }
}

}  // namespace refk
