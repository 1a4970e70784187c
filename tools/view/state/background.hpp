// Runs slow work on threads of its own, so that the window keeps answering.
#pragma once

#include <chrono>
#include <future>
#include <vector>

namespace pinhole::view {

template <class Result>
bool is_ready(const std::future<Result>& future, double wait_seconds = 0) {
    return future.valid() && future.wait_for(std::chrono::duration<double>(wait_seconds)) == std::future_status::ready;
}

/// Dropping a job's future does not wait for the job. Destroying this waits for them all.
class Background {
public:
    template <class Job>
    auto start(Job job) {
        using Task = std::packaged_task<decltype(job())()>;
        Task task(std::move(job));
        auto result = task.get_future();
        forget_finished();
        running_.push_back(std::async(
            std::launch::async, [](Task own) { own(); }, std::move(task)));
        return result;
    }

    bool is_busy() {
        forget_finished();
        return !running_.empty();
    }

private:
    void forget_finished() {
        std::erase_if(running_, [](const std::future<void>& job) { return is_ready(job); });
    }

    std::vector<std::future<void>> running_;
};

}  // namespace pinhole::view
