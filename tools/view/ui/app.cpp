#include "ui/app.hpp"

#include <algorithm>
#include <utility>

#include "render/rect.hpp"
#include "state/controls.hpp"
#include "ui/bar.hpp"
#include "ui/compositor.hpp"
#include "ui/input.hpp"
#include "ui/sheets.hpp"
#include "ui/sidebar.hpp"
#include "ui/style.hpp"
#include "ui/widgets.hpp"

namespace pinhole::view {
namespace {

/// Dear ImGui sizes a window by what it held the frame before, and a frame's time shows in the frame after.
constexpr int frames_to_settle = 3;
/// For a rebuild, so that a quick one shows in the same frame as the slider that caused it.
constexpr double seconds_of_patience = 0.004;

}  // namespace

struct App::State {
    State(Viewer& viewed, const AppOptions& options)
        : viewer(viewed),
          controls(viewed),
          context(ImGui::CreateContext(), ImGui::DestroyContext),
          compositor(viewed, set_style(options.scale), shared.pictures, options.budget_seconds) {}

    Layout layout() const {
        const int width = viewer.is_explaining() ? Sidebar::width_to_explain(window.width) : Sidebar::width();
        const int left = window.width - width, foot = window.height - Sidebar::foot_height();
        // A window too small for the sidebar is all picture.
        if (!viewer.shows_panels || left <= 0 || foot <= 0) return {{0, 0, window.width, window.height}, {}, {}, {}};
        return {.picture = {0, 0, left, foot},
                .body = {left, 0, window.width, foot},
                .foot = {left, foot, window.width, window.height},
                .bar = {0, foot, left, window.height}};
    }

    void lay_out() {
        ImGuiIO& io = ImGui::GetIO();
        io.DisplaySize = ImVec2(window.width, window.height);
        io.DeltaTime = static_cast<float>(std::max(1e-6, std::exchange(unseen_seconds, 0)));
        // The window's memory under a part that has moved holds something else.
        if (const Layout now = layout(); std::exchange(parts, now).picture.right != now.picture.right)
            compositor.forget();
        viewer.resize({parts.picture.right, parts.picture.bottom});
        viewer.hold_probe(compositor.pace().shows_draft());
        shared.places.clear();
        shared.pictures.clear();
        ImGui::NewFrame();
        if (!is_empty(parts.body)) {
            sidebar.draw_body(viewer, parts.body);
            Sidebar::draw_foot(compositor.log(), parts.foot);
            draw_bar(viewer, parts.bar);
        }
        sheets.draw(viewer);
        // One drag, or one number typed, is one step to undo.
        if (viewer.document() != nullptr && !ImGui::IsAnyItemActive()) viewer.document()->finish_edit();
        ImGui::Render();
    }

    /// Enter gives the first answer, and a letter the one that begins with it.
    void answer(Key key) {
        const std::vector<Question::Answer>& answers = viewer.messages.question->answers;
        for (std::size_t i = 0; i < answers.size(); ++i) {
            if (key == Key::enter || key == Key{answers[i].word[0] - 'A' + 'a'}) return viewer.messages.answer(i);
        }
    }

    /// A key answers a question, goes to a text field or closes a menu, or else it is the picture's.
    void press(const KeyPress& key) {
        const bool in_menu = ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup);
        const bool is_asking = viewer.messages.is_asking();
        if (key.key == Key::escape && (in_menu || is_asking)) {
            if (key.repeat) return;
            viewer.messages.stop_asking();
            return ImGui::SetWindowFocus(nullptr);
        }
        if (viewer.messages.question) return key.repeat || ImGui::GetIO().KeyCtrl ? void() : answer(key.key);
        if (!ImGui::GetIO().WantTextInput && !is_asking) return controls.handle(key);
        for (const Event& stroke : {Event{key}, Event{KeyRelease{key.key}}}) {
            pass_on(stroke);
            lay_out();
        }
    }

    Viewer& viewer;
    Controls controls;
    std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context;
    Shared shared;
    Compositor compositor;
    Sidebar sidebar;
    Sheets sheets;

    Size window{640, 480};
    Layout parts{};  ///< As last laid out.
    int unsettled = frames_to_settle;
    double unseen_seconds = 0;
};

App::App(Viewer& viewer, const AppOptions& options) : state_(std::make_unique<State>(viewer, options)) {
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = io.LogFilename = nullptr;
    io.ConfigInputTextCursorBlink = false;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    io.UserData = &state_->shared;
    if (options.get_clipboard != nullptr) {
        io.GetClipboardTextFn = options.get_clipboard;
        io.SetClipboardTextFn = options.set_clipboard;
    }
    set_up_input();
}

App::~App() = default;

Size App::natural_size() const {
    Viewer& viewer = state_->viewer;
    Size size{640, 480};
    if (const Document* document = viewer.document()) size = document->own_size();
    if (viewer.shows_panels) size = {std::max(size.width, 480), std::max(size.height, 480)};
    const auto scaled = [&](int length) { return static_cast<int>(points(length)); };
    if (!viewer.shows_panels) return {scaled(size.width), scaled(size.height)};
    return {scaled(size.width) + Sidebar::width(), scaled(size.height) + Sidebar::foot_height()};
}

void App::resize(Size window) {
    State& state = *state_;
    state.window = window;
    state.compositor.forget();
    state.unsettled = frames_to_settle;
}

void App::handle(const Event& event) {
    State& state = *state_;
    state.unsettled = frames_to_settle;
    state.shared.resting_seconds = std::holds_alternative<PointerMove>(event) ? std::optional(0.0) : std::nullopt;
    if (const auto* key = std::get_if<KeyPress>(&event)) {
        state.press(*key);
        return state.lay_out();
    }
    const bool in_menu = ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup);
    // A drag ends where the pointer last was.
    if (std::holds_alternative<ButtonRelease>(event)) state.lay_out();
    pass_on(event);
    // Dear ImGui sees only the state at each layout, and would miss a click that is over within one frame.
    if (!std::holds_alternative<PointerMove>(event)) state.lay_out();
    const bool needs_pointer = std::holds_alternative<ButtonPress>(event) || std::holds_alternative<Wheel>(event);
    const bool is_taken = in_menu || ImGui::GetIO().WantCaptureMouse || state.viewer.messages.is_asking();
    if (!needs_pointer || !is_taken) state.controls.handle(event);
}

void App::advance(double seconds) {
    State& state = *state_;
    state.unseen_seconds += seconds;
    if (state.shared.resting_seconds) *state.shared.resting_seconds += seconds;
    state.unsettled = state.viewer.is_working() ? frames_to_settle : std::max(0, state.unsettled - 1);
    state.lay_out();
    state.compositor.advance(seconds);
    state.controls.advance(seconds);
    state.viewer.advance(seconds, seconds_of_patience);
    // Marks lie on the picture, so they must be of the same moment.
    if (state.viewer.aids().axes || state.viewer.aids().dimensions || state.viewer.is_explaining()) state.lay_out();
}

std::vector<Rect> App::paint(const ImageView& window) {
    State& state = *state_;
    std::vector<Rect> painted = state.compositor.paint(*ImGui::GetDrawData(), state.parts, window);
    if (!painted.empty()) state.unsettled = frames_to_settle;
    return painted;
}

bool App::is_lively() const {
    return state_->unsettled > 0 || state_->viewer.is_moving() || state_->controls.is_walking() ||
           state_->compositor.pace().shows_draft();
}

std::optional<Rect> App::place_of(std::string_view label) const {
    const auto& places = state_->shared.places;
    const auto found = places.find(label);
    return found == places.end() ? std::nullopt : std::optional(found->second);
}

Pace& App::pace() { return state_->compositor.pace(); }

double App::scene_seconds() const { return state_->compositor.scene_seconds(); }

}  // namespace pinhole::view
