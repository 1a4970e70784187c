#include "batch.hpp"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <memory>
#include <mutex>

#include "console.hpp"
#include "io/model/mentions.hpp"

namespace pinhole::cli {
namespace {

class Batch {
public:
    Batch(const Settings& settings, const std::vector<Input>& inputs, const InputLoader& loader, Outputs& outputs,
          const Plan& plan)
        : settings_(settings),
          inputs_(inputs),
          loader_(loader),
          outputs_(outputs),
          plan_(plan),
          states_(inputs.size()),
          progress_(jobs()) {}

    std::size_t jobs() const { return inputs_.size() * plan_.frames; }

    /// Takes jobs until there are none left.
    void serve(int threads) {
        RendererOptions options = settings_.renderer;
        options.threads = threads;
        Renderer renderer(options);
        tbb::task_arena share(threads);  // Keeps the encoders to this worker's share of the cores.
        for (std::size_t job = next_job_++; job < jobs(); job = next_job_++) {
            run(job / plan_.frames, static_cast<int>(job % plan_.frames), renderer, share);
            progress_.advance();
        }
    }

    std::vector<std::string> errors() const {
        std::vector<std::string> errors;
        errors.reserve(states_.size());
        for (const State& state : states_) errors.push_back(state.error);
        return errors;
    }

private:
    struct State {
        std::mutex mutex;
        std::unique_ptr<const Loaded> loaded;
        std::string error;
        std::atomic<int> frames_done = 0, turn = 0;
    };

    void run(std::size_t index, int frame, Renderer& renderer, tbb::task_arena& share) {
        State& state = states_[index];
        const auto wait_for_turn = [&] {
            for (int turn = state.turn; turn < frame; turn = state.turn) state.turn.wait(turn);
        };
        const auto pass_turn = [&] {
            if (int turn = frame; state.turn.compare_exchange_strong(turn, frame + 1)) state.turn.notify_all();
        };
        const auto in_turn = [&](const std::function<void()>& step) {
            wait_for_turn();
            if (open(index) != nullptr) step();  // Frames after a failed one would leave a gap.
            pass_turn();
        };
        try {
            if (const Loaded* loaded = open(index)) {
                const Job job{index, frame, *loaded, loader_, renderer, in_turn};
                if (!share.execute([&] { return plan_.work(job); })) progress_.count_failure();
            }
        } catch (const std::exception& error) {
            const std::lock_guard lock(state.mutex);
            fail(index, blame(inputs_[index].file, error));
        }
        if (plan_.takes_turns) wait_for_turn(), pass_turn();
        if (++state.frames_done == plan_.frames) state.loaded.reset();
    }

    /// The first thread to ask loads the scene. Gives nothing once the input has failed.
    const Loaded* open(std::size_t index) {
        State& state = states_[index];
        const std::lock_guard lock(state.mutex);
        while (!state.loaded && state.error.empty()) load(index);
        return state.error.empty() ? state.loaded.get() : nullptr;
    }

    /// Leaves neither a scene nor an error if the input came upon one of this run's pictures.
    void load(std::size_t index) {
        const std::filesystem::path& file = inputs_[index].file;
        const Outputs::Moment start = outputs_.now();
        LoadReport report;
        std::unique_ptr<const Loaded> loaded;
        std::string error;
        try {
            loaded = std::make_unique<Loaded>(loader_.load(file, report));
        } catch (const std::exception& cause) {
            error = blame(file, cause);
            if (inputs_.size() > 1) salvage_names(file, loader_.options(), report);
        }
        if (!outputs_.input_was_read(report, start)) return;
        if (!loaded) return fail(index, error);
        for (const std::string& warning : report.warnings) print_warning(warning);
        states_[index].loaded = std::move(loaded);
    }

    void fail(std::size_t index, const std::string& error) {
        if (!states_[index].error.empty()) return;
        states_[index].error = error;
        print_error(error);
        progress_.count_failure();
    }

    const Settings& settings_;
    const std::vector<Input>& inputs_;
    const InputLoader& loader_;
    Outputs& outputs_;
    const Plan& plan_;
    std::vector<State> states_;
    Progress progress_;
    std::atomic<std::size_t> next_job_ = 0;
};

}  // namespace

void check_picture_limit(std::size_t pictures) {
    constexpr std::size_t most = 10'000'000;
    if (pictures > most) throw Error("one run has a limit of " + std::to_string(most) + " pictures; split the job");
}

std::vector<std::string> run_batch(const Settings& settings, const std::vector<Input>& inputs, Outputs& outputs,
                                   const Plan& plan) {
    const int threads = settings.renderer.threads > 0 ? settings.renderer.threads : tbb::info::default_concurrency();
    const tbb::global_control also_for_loading(tbb::global_control::max_allowed_parallelism, threads);
    LoadReport template_report;
    const InputLoader loader(settings, template_report);
    for (const std::string& warning : template_report.warnings) print_warning(warning);
    outputs.protect(template_report);
    Batch batch(settings, inputs, loader, outputs, plan);

    // Whole pictures side by side scale better than the tiles of one, since reading and encoding are shared out too.
    const int workers = static_cast<int>(std::min<std::size_t>(threads, batch.jobs()));
    const auto serve = [&](int worker) { batch.serve((threads + worker) / workers); };
    std::vector<std::future<void>> helpers;
    for (int worker = 1; worker < workers; ++worker) helpers.push_back(std::async(std::launch::async, serve, worker));
    serve(0);
    for (std::future<void>& helper : helpers) helper.get();
    return batch.errors();
}

}  // namespace pinhole::cli
