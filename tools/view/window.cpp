#include "window.hpp"

#include <SDL.h>
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <memory>
#include <thread>
#include <utility>

#include "cli/console.hpp"
#include "sdl_input.hpp"
#include "sdl_video.hpp"
#include "ui/app.hpp"

namespace pinhole::view {
namespace {

using Clock = std::chrono::steady_clock;
constexpr Clock::duration frame_period = std::chrono::nanoseconds(1'000'000'000 / 60 + 1);
/// What the scene, the panels and the blit may take together, and what the scene gets however slow the others are.
constexpr double seconds_for_a_frame = 0.0155, least_seconds_for_the_scene = 0.008;
/// How long a window in which nothing moves sleeps between looks at its files.
constexpr int idle_milliseconds = 200;
/// An input that loads within this time opens its window at the right size, with its picture.
constexpr double seconds_for_first_load = 0.25;

double seconds_of(Clock::duration duration) { return std::chrono::duration<double>(duration).count(); }

[[noreturn]] void fail(const char* doing) { throw Error(fmt::format("cannot {}: {}", doing, SDL_GetError())); }

AppOptions app_options(const WindowOptions& options) {
    const auto get_clipboard = [](void*) {
        thread_local std::unique_ptr<char, void (*)(void*)> text(nullptr, SDL_free);
        text.reset(SDL_GetClipboardText());
        return static_cast<const char*>(text.get());
    };
    return {.scale = options.scale.value_or(screen_scale()),
            .budget_seconds = seconds_for_a_frame,
            .get_clipboard = get_clipboard,
            .set_clipboard = [](void*, const char* text) { SDL_SetClipboardText(text); }};
}

/// The means that --frames prints.
class Stopwatch {
public:
    void add(Clock::time_point start, double scene, Clock::time_point painted, const Draft& draft) {
        drafts_ += draft.has_one_sample ? 1 : 0;
        pixels_ += 1 / (draft.shrink * draft.shrink);
        if (frames_++ == 0) first_ = start;
        last_ = start;
        scene_ += scene;
        panels_ += seconds_of(painted - start) - scene;
        blit_ += seconds_of(Clock::now() - painted);
    }
    std::size_t frames() const { return frames_; }

    void print(Size size) const {
        const double rate = frames_ > 1 ? (frames_ - 1) / seconds_of(last_ - first_) : 0, to_ms = 1000.0 / frames_;
        cli::print_line(fmt::format("{}x{}: {:.1f} frames a second; scene {:.2f} ms, panels {:.2f} ms, blit {:.2f} ms",
                                    size.width, size.height, rate, scene_ * to_ms, panels_ * to_ms, blit_ * to_ms));
        if (drafts_ > 0)
            cli::print_line(fmt::format("{} of {} were drafts; {:.0f}% of all pixels were drawn", drafts_, frames_,
                                        100 * pixels_ / frames_));
    }

private:
    std::size_t frames_ = 0, drafts_ = 0;
    double scene_ = 0, panels_ = 0, blit_ = 0, pixels_ = 0;
    Clock::time_point first_, last_;
};

class Window {
public:
    Window(Viewer& viewer, const WindowOptions& options)
        : viewer_(viewer), options_(options), app_(viewer, app_options(options)), window_(nullptr, SDL_DestroyWindow) {
        viewer_.advance(0, seconds_for_first_load);
        sized_for_scene_ = viewer_.document() != nullptr;
        const Size size = size_to_open_at();
        title_ = viewer_.title();
        window_.reset(SDL_CreateWindow(title_.c_str(), SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, size.width,
                                       size.height, SDL_WINDOW_RESIZABLE));
        if (!window_) fail("open a window");
    }

    void run() {
        Clock::time_point last = Clock::now(), due = last;
        const auto pass_time = [&] {
            const Clock::time_point now = Clock::now();
            app_.advance(seconds_of(now - std::exchange(last, now)));
        };
        while (!viewer_.files.wants_to_quit && !is_ended_) {
            if (!app_.is_lively()) {
                // The time asleep passes before the event, which may start something moving.
                if (SDL_WaitEventTimeout(nullptr, idle_milliseconds) != 0) pass_time();
            }
            std::this_thread::sleep_until(due);
            const Clock::time_point start = Clock::now();
            due = start - due < frame_period ? due + frame_period : start + frame_period;
            for (SDL_Event event; SDL_PollEvent(&event) != 0;) handle(event);
            fetch_surface();
            pass_time();
            show(start);
        }
    }

private:
    Size size_to_open_at() const {
        const Size size = app_.natural_size();
        SDL_Rect room{0, 0, limits::image_side, limits::image_side};
        SDL_GetDisplayUsableBounds(0, &room);
        return {std::min(size.width, room.w), std::min(size.height, room.h)};
    }

    void handle(const SDL_Event& event) {
        switch (event.type) {
            // From a signal or the end of the session, neither of which waits for an answer.
            case SDL_QUIT: is_ended_ = true; break;
            case SDL_KEYDOWN:
            case SDL_KEYUP: pass_key(event.key, app_); break;
            case SDL_TEXTINPUT: app_.handle(Typed{event.text.text}); break;
            case SDL_MOUSEMOTION: app_.handle(PointerMove{Vec2{1.0 * event.motion.x, 1.0 * event.motion.y}}); break;
            case SDL_MOUSEBUTTONDOWN:
            case SDL_MOUSEBUTTONUP: pass_button(event.button, app_); break;
            case SDL_MOUSEWHEEL: app_.handle(Wheel{1.0 * event.wheel.y}); break;
            case SDL_DROPFILE:
                dropped_.files.emplace_back(event.drop.file);
                SDL_free(event.drop.file);
                break;
            case SDL_DROPCOMPLETE:
                if (!dropped_.files.empty()) app_.handle(std::exchange(dropped_, {}));
                break;
            case SDL_WINDOWEVENT: handle(event.window); break;
            default: break;
        }
    }

    void handle(const SDL_WindowEvent& event) {
        if (event.event == SDL_WINDOWEVENT_SIZE_CHANGED) surface_ = nullptr;
        if (event.event == SDL_WINDOWEVENT_CLOSE) ask_to_close();
        if (event.event == SDL_WINDOWEVENT_EXPOSED) exposed_ = true;
        if (event.event == SDL_WINDOWEVENT_FOCUS_LOST) app_.handle(FocusLost{});
        if (event.event == SDL_WINDOWEVENT_LEAVE && SDL_GetMouseState(nullptr, nullptr) == 0) {
            app_.handle(PointerMove{{-1e6, -1e6}});
        }
    }

    void ask_to_close() {
        viewer_.files.quit();
        if (viewer_.files.wants_to_quit) return;
        // The question must be seen.
        if ((SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_MINIMIZED) != 0) SDL_RestoreWindow(window_.get());
        SDL_RaiseWindow(window_.get());
    }

    void fetch_surface() {
        if (!sized_for_scene_ && viewer_.document() != nullptr) {
            sized_for_scene_ = true;
            const Size size = size_to_open_at();
            SDL_SetWindowSize(window_.get(), size.width, size.height);
            surface_ = nullptr;
        }
        if (surface_ != nullptr) return;
        surface_ = SDL_GetWindowSurface(window_.get());
        if (surface_ == nullptr) fail("get the window's pixels");
        if (surface_->format->BytesPerPixel != 4 || surface_->format->Gmask != 0xFF00) {
            throw Error("the display must have 8 bits for each of red, green and blue");
        }
        app_.resize({surface_->w, surface_->h});
    }

    void show(Clock::time_point start) {
        if (std::string title = viewer_.title(); title != title_ && (!app_.is_lively() || start >= next_title_)) {
            title_ = std::move(title);
            SDL_SetWindowTitle(window_.get(), title_.c_str());
            // Each new title has the desktop redraw its bars.
            next_title_ = start + std::chrono::milliseconds(100);
        }
        if ((SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_MINIMIZED) != 0) return;
        const ChannelOrder order = surface_->format->Rmask == 0xFF ? ChannelOrder::rgba : ChannelOrder::bgra;
        std::vector<SDL_Rect> changed;
        for (const Rect& rect : app_.paint({surface_->pixels, surface_->w, surface_->h, surface_->pitch, order})) {
            changed.push_back({rect.left, rect.top, rect.right - rect.left, rect.bottom - rect.top});
        }
        if (std::exchange(exposed_, false)) changed = {{0, 0, surface_->w, surface_->h}};
        const Clock::time_point painted = Clock::now();
        // It fails only when the window has just been resized, and then an event follows.
        if (!changed.empty())
            SDL_UpdateWindowSurfaceRects(window_.get(), changed.data(), static_cast<int>(changed.size()));

        if (app_.scene_seconds() == 0) return;
        other_seconds_ = std::lerp(other_seconds_, seconds_of(Clock::now() - start) - app_.scene_seconds(), 0.1);
        app_.pace().set_budget(std::max(least_seconds_for_the_scene, seconds_for_a_frame - other_seconds_));

        if (!options_.frames) return;
        stopwatch_.add(start, app_.scene_seconds(), painted, app_.pace().shown());
        if (stopwatch_.frames() < *options_.frames) return;
        stopwatch_.print({surface_->w, surface_->h});
        is_ended_ = true;
    }

    Viewer& viewer_;
    WindowOptions options_;
    Video video_;
    App app_;
    std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_;
    SDL_Surface* surface_ = nullptr;
    bool sized_for_scene_ = false, exposed_ = false, is_ended_ = false;
    double other_seconds_ = 0;  ///< Of the panels and the blit, over the last few frames.
    Drop dropped_;
    std::string title_;
    Clock::time_point next_title_;
    Stopwatch stopwatch_;
};

}  // namespace

void run_window(Viewer& viewer, const WindowOptions& options) { Window(viewer, options).run(); }

}  // namespace pinhole::view
