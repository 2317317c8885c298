/// @file
/// @brief A fork-join thread pool.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>

namespace refk {

/// Runs numbered tasks on a fixed set of threads, of which the caller is one.
/// @ingroup runtime
class ThreadPool {
public:
    /// Starts `threads - 1` workers. With @p threads below 1, there is a thread for each core that the process may use.
    explicit ThreadPool(int threads);

    /// Stops and joins the workers.
    ~ThreadPool();

    /// The number of threads, the caller's included.
    int size() const noexcept { return size_; }

    /// Calls `task(index)` for each index below @p count, and returns when all calls have.
    ///
    /// A caller that finds the pool busy does its tasks itself, so nested and concurrent calls cannot deadlock.
    /// The same holds in a forked child, which has no workers.
    /// @warning @p task must not throw.
    void parallel_for(std::int64_t count, const std::function<void(std::int64_t)>& task);

private:
    class Workers;

    int size_;
    std::unique_ptr<Workers> workers_;
};

}  // namespace refk
