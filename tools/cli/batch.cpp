#include "batch.hpp"

#include <tbb/global_control.h>
#include <tbb/info.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <memory>
#include <mutex>

#include "console.hpp"

namespace pinhole::cli {
namespace {

class Batch {
public:
    Batch(const Settings& settings, int frames, Outputs& outputs)
        : settings_(settings), frames_(frames), outputs_(outputs), inputs_(settings.inputs.size()), progress_(jobs()) {}

    std::size_t jobs() const { return inputs_.size() * frames_; }

    /// Takes jobs until there are none left.
    void serve(int threads, const std::function<void(const Job&)>& work) {
        RendererOptions options = settings_.renderer;
        options.threads = threads;
        Renderer renderer(options);
        for (std::size_t job = next_job_++; job < jobs(); job = next_job_++) {
            const std::size_t index = job / frames_;
            try {
                if (const Scene* scene = open(index)) work({index, static_cast<int>(job % frames_), *scene, renderer});
            } catch (const std::exception& error) {
                const std::lock_guard lock(inputs_[index].mutex);
                fail(index, error);
            }
            if (++inputs_[index].frames_done == frames_) inputs_[index].scene.reset();
            progress_.advance();
        }
    }

    std::vector<std::string> errors() const {
        std::vector<std::string> errors;
        errors.reserve(inputs_.size());
        for (const Input& input : inputs_) errors.push_back(input.error);
        return errors;
    }

private:
    struct Input {
        std::mutex mutex;
        std::unique_ptr<const Scene> scene;
        std::string error;
        std::atomic<int> frames_done = 0;
    };

    /// The first thread to ask loads the scene. Gives nothing once the input has failed.
    const Scene* open(std::size_t index) {
        Input& input = inputs_[index];
        const std::lock_guard lock(input.mutex);
        if (!input.scene && input.error.empty()) {
            LoadReport report;
            try {
                input.scene = std::make_unique<Scene>(load_input(settings_.inputs[index], settings_, report));
            } catch (const std::exception& error) {
                fail(index, error);
            }
            outputs_.input_was_read(report.files);
        }
        return input.error.empty() ? input.scene.get() : nullptr;
    }

    void fail(std::size_t index, const std::exception& error) {
        std::string& first_error = inputs_[index].error;
        if (!first_error.empty()) return;
        first_error = blame(settings_.inputs[index], error);
        print_error(first_error);
    }

    const Settings& settings_;
    int frames_;
    Outputs& outputs_;
    std::vector<Input> inputs_;
    Progress progress_;
    std::atomic<std::size_t> next_job_ = 0;
};

}  // namespace

std::vector<std::string> run_batch(const Settings& settings, int frames, Outputs& outputs,
                                   const std::function<void(const Job&)>& work) {
    const int threads = settings.renderer.threads > 0 ? settings.renderer.threads : tbb::info::default_concurrency();
    const tbb::global_control also_for_loading(tbb::global_control::max_allowed_parallelism, threads);
    Batch batch(settings, frames, outputs);

    // Whole pictures side by side scale better than the tiles of one, since reading and encoding are shared out too.
    const int workers = static_cast<int>(std::min<std::size_t>(threads, batch.jobs()));
    const auto serve = [&](int worker) { batch.serve((threads + worker) / workers, work); };
    std::vector<std::future<void>> helpers;
    for (int worker = 1; worker < workers; ++worker) helpers.push_back(std::async(std::launch::async, serve, worker));
    serve(0);
    for (std::future<void>& helper : helpers) helper.get();
    return batch.errors();
}

std::string name_of(const std::filesystem::path& input) {
    // As a folder in a pattern, the stem of "...obj" would lead out of the one that was asked for.
    const std::filesystem::path stem = input.stem();
    return stem == "." || stem == ".." ? input.filename() : stem;
}

}  // namespace pinhole::cli
