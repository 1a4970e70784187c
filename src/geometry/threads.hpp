// All that the renderer takes from oneTBB, and the same for one thread where it is built without.
#pragma once

#include <cstddef>

#ifdef PINHOLE_WITHOUT_TBB

#include <mutex>

namespace pinhole {

inline int core_count() { return 1; }
inline int threads_at_hand() { return 1; }
inline int this_thread() { return 0; }

class ThreadPool {
public:
    explicit ThreadPool(int /*threads*/) {}
    int threads() const { return 1; }

    template <class Work>
    auto run(const Work& work) {
        return work();
    }
};

/// The host program may still have threads of its own.
class Once {
public:
    template <class Work>
    void run(const Work& work) {
        const std::lock_guard lock(mutex_);
        if (!done_) work();
        done_ = true;
    }

private:
    std::mutex mutex_;
    bool done_ = false;
};

template <class Work>
void spread_over_threads(std::size_t count, std::size_t /*grain*/, const Work& work) {
    work(0, count);
}

}  // namespace pinhole

#else

#include <tbb/blocked_range.h>
#include <tbb/collaborative_call_once.h>
#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <optional>

namespace pinhole {

inline int core_count() { return tbb::info::default_concurrency(); }
/// Those of the pool in which this runs, and the number of this one among them.
inline int threads_at_hand() { return tbb::this_task_arena::max_concurrency(); }
inline int this_thread() { return std::max(0, tbb::this_task_arena::current_thread_index()); }

class ThreadPool {
public:
    explicit ThreadPool(int threads) : threads_(threads), arena_(threads) {
        // TBB otherwise starts no more threads than there are cores.
        if (threads > core_count()) more_threads_.emplace(tbb::global_control::max_allowed_parallelism, threads);
    }
    int threads() const { return threads_; }

    /// The loops within `work` use this pool.
    template <class Work>
    auto run(const Work& work) {
        return arena_.execute(work);
    }

private:
    int threads_;
    std::optional<tbb::global_control> more_threads_;
    tbb::task_arena arena_;
};

/// The first thread to ask does the work. Others that ask meanwhile help with its parallel loops.
class Once {
public:
    template <class Work>
    void run(const Work& work) {
        tbb::collaborative_call_once(flag_, work);
    }

private:
    tbb::collaborative_once_flag flag_;
};

/// Calls `work(begin, end)` on runs that together make 0..count.
template <class Work>
void spread_over_threads(std::size_t count, std::size_t grain, const Work& work) {
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count, grain),
                      [&](const tbb::blocked_range<std::size_t>& range) { work(range.begin(), range.end()); });
}

}  // namespace pinhole

#endif
