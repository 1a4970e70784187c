#include "ui/app.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "cli/console.hpp"
#include "state/controls.hpp"
#include "ui/input.hpp"
#include "ui/layer.hpp"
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
/// What shows through a transparent background.
constexpr Color backdrop{0.25F, 0.26F, 0.3F};

ImageView part_of(const ImageView& whole, const Rect& area) {
    const std::ptrdiff_t row = whole.bytes_per_row != 0 ? whole.bytes_per_row : std::ptrdiff_t{4} * whole.width;
    return {.pixels = static_cast<char*>(whole.pixels) + area.top * row + std::ptrdiff_t{4} * area.left,
            .width = area.right - area.left,
            .height = area.bottom - area.top,
            .bytes_per_row = row,
            .order = whole.order};
}

Pixel* row_of(const ImageView& view, int y) {
    return reinterpret_cast<Pixel*>(static_cast<char*>(view.pixels) + y * view.bytes_per_row);
}

Pixel over(const Pixel& front, const Pixel& behind) {
    const auto mix = [&](int a, int b) {
        return static_cast<std::uint8_t>((a * front.a + b * (255 - front.a) + 127) / 255);
    };
    return {mix(front.r, behind.r), mix(front.g, behind.g), mix(front.b, behind.b), 255};
}

/// Both have the same size and the same order of channels.
void lay_over(const Image& front, const ImageView& behind) {
    for (int y = 0; y < behind.height; ++y) {
        const Pixel* from = &front.at(0, y);
        Pixel* to = row_of(behind, y);
        for (int x = 0; x < behind.width; ++x) {
            if (from[x].a != 0) to[x] = from[x].a == 255 ? from[x] : over(from[x], to[x]);
        }
    }
}

/// A window has no alpha, so a picture that has some is laid on the backdrop.
void make_opaque(const ImageView& picture) {
    const auto byte = [](float channel) { return static_cast<std::uint8_t>(255 * channel); };
    Pixel behind{byte(backdrop.r), byte(backdrop.g), byte(backdrop.b), 255};
    if (picture.order == ChannelOrder::bgra) std::swap(behind.r, behind.b);
    for (int y = 0; y < picture.height; ++y) {
        for (Pixel& pixel : std::span(row_of(picture, y), picture.width)) {
            if (pixel.a != 255) pixel = pixel.a == 0 ? behind : over(pixel, behind);
        }
    }
}

}  // namespace

struct App::State {
    State(Viewer& viewed, float scale)
        : viewer(viewed),
          controls(viewed),
          renderer(viewed.flags().renderer),
          panel_renderer(viewed.flags().renderer),
          context(ImGui::CreateContext(), ImGui::DestroyContext),
          glyphs(set_style(scale)) {}

    /// A window too small for the sidebar is all picture.
    bool has_sidebar() const {
        return viewer.shows_panels && window.width > Sidebar::width() && window.height > Sidebar::foot_height();
    }
    Rect picture_area() const { return {0, 0, window.width - (has_sidebar() ? Sidebar::width() : 0), window.height}; }
    Rect body_area() const { return {picture_area().right, 0, window.width, window.height - Sidebar::foot_height()}; }
    Rect foot_area() const { return {picture_area().right, body_area().bottom, window.width, window.height}; }

    void lay_out() {
        ImGuiIO& io = ImGui::GetIO();
        io.DisplaySize = ImVec2(window.width, window.height);
        io.DeltaTime = static_cast<float>(std::max(1e-6, std::exchange(unseen_seconds, 0)));
        viewer.resize({picture_area().right, window.height});
        shared.places.clear();
        ImGui::NewFrame();
        if (has_sidebar()) {
            sidebar.draw_body(viewer, body_area());
            Sidebar::draw_foot(log, foot_area());
        }
        sheets.draw(viewer);
        ImGui::Render();
    }

    /// A key goes to a text field or closes a menu, or else it is the picture's.
    void press(const KeyPress& key) {
        const bool in_menu = ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup);
        if (key.key == Key::escape && (in_menu || viewer.asks_where_to_save)) {
            viewer.asks_where_to_save = false;
            return ImGui::SetWindowFocus(nullptr);
        }
        if (!ImGui::GetIO().WantTextInput && !viewer.asks_where_to_save) return controls.handle(key);
        for (const Event& stroke : {Event{key}, Event{KeyRelease{key.key}}}) {
            pass_on(stroke);
            lay_out();
        }
    }

    void paint_picture(const ImageView& target) {
        if (viewer.document() != nullptr) {
            try {
                const Scene& scene = viewer.picture();
                const auto start = std::chrono::steady_clock::now();
                renderer.render(scene, target, viewer.time());
                scene_seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
                if (scene.image.background.a < 1) make_opaque(target);
                if (painted_revision != viewer.revision())
                    log.add(static_cast<float>(scene_seconds * 1000), renderer.stats());
                return;
            } catch (const std::exception& failure) {
                viewer.fail(cli::cause_of(failure));
            }
        }
        panel_renderer.render({.image = {.width = target.width, .height = target.height}}, target);
    }

    void paint_sheets(ChannelOrder order) {
        const Rect& area = sheets_layer.covered();
        sheets_image = area.right > area.left ? Image(area.right - area.left, area.bottom - area.top) : Image();
        if (sheets_image.pixels().empty()) return;
        ImageView view = sheets_image.view();
        view.order = order;
        sheets_layer.draw(panel_renderer, glyphs, {.a = 0}, area, view);
    }

    Viewer& viewer;
    Controls controls;
    Renderer renderer, panel_renderer;
    std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context;
    Texture glyphs;
    Shared shared;
    Sidebar sidebar;
    Sheets sheets;
    FrameLog log;

    Size window{640, 480};
    Layer body_layer, foot_layer, sheets_layer;
    Image sheets_image;  ///< Kept apart, so that it need not be drawn again with each frame of the scene.
    std::size_t painted_revision = 0;
    int unsettled = frames_to_settle;
    double unseen_seconds = 0, scene_seconds = 0;
};

App::App(Viewer& viewer, float scale, const Clipboard& clipboard) : state_(std::make_unique<State>(viewer, scale)) {
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = io.LogFilename = nullptr;
    io.ConfigInputTextCursorBlink = false;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    io.UserData = &state_->shared;
    if (clipboard.get != nullptr) {
        io.GetClipboardTextFn = clipboard.get;
        io.SetClipboardTextFn = clipboard.set;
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
    return {scaled(size.width) + (viewer.shows_panels ? Sidebar::width() : 0), scaled(size.height)};
}

void App::resize(Size window) {
    State& state = *state_;
    state.window = window;
    for (Layer* layer : {&state.body_layer, &state.foot_layer, &state.sheets_layer}) layer->forget();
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
    if (!needs_pointer || !(in_menu || ImGui::GetIO().WantCaptureMouse)) state.controls.handle(event);
}

void App::advance(double seconds) {
    State& state = *state_;
    state.unseen_seconds += seconds;
    if (state.shared.resting_seconds) *state.shared.resting_seconds += seconds;
    state.unsettled = state.viewer.is_working() ? frames_to_settle : std::max(0, state.unsettled - 1);
    state.lay_out();
    state.controls.advance(seconds);
    state.viewer.advance(seconds, seconds_of_patience);
}

std::vector<Rect> App::paint(const ImageView& window) {
    State& state = *state_;
    const ImDrawData& lists = *ImGui::GetDrawData();
    std::vector<Rect> painted;
    state.scene_seconds = 0;

    const Rect picture = state.picture_area();
    const bool sheets_changed = state.sheets_layer.take(lists, picture);
    if (sheets_changed) state.paint_sheets(window.order);
    if (sheets_changed || state.painted_revision != state.viewer.revision()) {
        state.paint_picture(part_of(window, picture));
        state.painted_revision = state.viewer.revision();
        lay_over(state.sheets_image, part_of(window, state.sheets_layer.covered()));
        painted.push_back(picture);
        state.unsettled = frames_to_settle;
    }
    const auto paint_part = [&](Layer& layer, const Rect& area, ImU32 background) {
        if (!state.has_sidebar()) return layer.forget();
        if (!layer.take(lists, area)) return;
        layer.draw(state.panel_renderer, state.glyphs, to_color(background), area, part_of(window, area));
        painted.push_back(area);
    };
    paint_part(state.body_layer, state.body_area(), palette::panel);
    paint_part(state.foot_layer, state.foot_area(), palette::well);
    return painted;
}

bool App::is_lively() const {
    return state_->unsettled > 0 || state_->viewer.is_moving() || state_->controls.is_walking();
}

std::optional<Rect> App::place_of(std::string_view label) const {
    const auto& places = state_->shared.places;
    const auto found = places.find(label);
    return found == places.end() ? std::nullopt : std::optional(found->second);
}

double App::scene_seconds() const { return state_->scene_seconds; }

}  // namespace pinhole::view
