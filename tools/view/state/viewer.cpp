#include "state/viewer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "cli/console.hpp"
#include "pinhole/explain.hpp"
#include "pipeline/place.hpp"
#include "state/navigation.hpp"

namespace pinhole::view {
namespace {

constexpr double seconds_of_a_replay = 8, least_faces_a_second = 2;

}  // namespace

Viewer::Viewer(Options options)
    : paused(options.paused),
      shows_panels(options.panels),
      files(std::move(options.flags), std::move(options.folder), messages,
            {.leaving = [this] { revision_ = revision() + 1; },
             .arrived = [this](Workspace::Arrival arrival) { begin(arrival); },
             .adopt_picture =
                 [this] {
                     // A scene file cannot start an animation in its middle.
                     if (!document()->plays()) restart_clock();
                     document()->adopt_size(size_);
                 }}),
      time_(flags().time) {}

void Viewer::begin(Workspace::Arrival arrival) {
    replayed_.reset();
    display_ = {};
    if (arrival == Workspace::Arrival::same_scene_again) return;
    time_ = flags().time;
    aids_.map.reset();
    outlines_ = false;
    forget_probe();
    const std::vector<ObjectDescription>& objects = document()->objects();
    if (objects.empty()) return;
    const auto has_shape = [](const ObjectDescription& object) { return object.geometry.shape.has_value(); };
    const auto shape = static_cast<std::size_t>(std::ranges::find_if(objects, has_shape) - objects.begin());
    chosen_ =
        document()->tree().row_of(document()->source() == playground() ? objects.size() - 1 : shape % objects.size());
}

void Viewer::advance(double seconds, double wait_seconds) {
    if (!paused && document() != nullptr && document()->moves()) set_time(time_ + seconds);
    if (replayed_) advance_replay(seconds);
    messages.advance(seconds);
    files.advance(seconds, wait_seconds);
}

bool Viewer::is_moving() const { return replayed_ || (!paused && document() != nullptr && document()->moves()); }

void Viewer::resize(Size size) {
    const Size old = std::exchange(size_, size);
    if (old == size) return;
    ++revision_;
    if (!probe_) return;
    // The pixel that now shows the same point.
    const Size own = document()->own_size();
    const double factor = Enlargement(own, size).factor() / Enlargement(own, old).factor();
    const auto moved = [&](int pixel, int from, int to) {
        return static_cast<int>(std::floor((pixel + 0.5 - from / 2.0) * factor + to / 2.0));
    };
    probe_ = {.x = moved(probe_->x, old.width, size.width), .y = moved(probe_->y, old.height, size.height)};
}

void Viewer::set_time(double time) {
    time_ = time;
    ++revision_;
}

void Viewer::restart_clock() { document()->restart_clock(std::exchange(time_, 0)); }

const Scene& Viewer::displayed(Size size, Savings savings) { return display_.scene(*document(), size, savings, aids_); }

void Viewer::set_aids(const Aids& aids) {
    if (std::exchange(aids_, aids) != aids) ++revision_;
}

std::string Viewer::title() const {
    if (document() == nullptr) return fmt::format("Loading {}", cli::printable(files.wanted().name()));
    const Camera& camera = document()->settings().camera;
    // Enough digits to show one step of a walk, however small the model.
    const int digits = std::clamp(3 - static_cast<int>(std::floor(std::log10(5 * distance_to_target(camera)))), 2, 12);
    const auto shown = [&](double value) { return std::abs(value) < 0.5 * std::pow(10, -digits) ? 0 : value; };
    const Vec3 at = viewpoint_of(camera, time_).position;
    return fmt::format("Camera ({1:.{0}f}, {2:.{0}f}, {3:.{0}f}) - {4}{5}{6}", digits, shown(at.x), shown(at.y),
                       shown(at.z), cli::printable(document()->source().name()), document()->is_unsaved() ? " *" : "",
                       messages.error.empty() ? "" : " (error)");
}

std::optional<std::size_t> Viewer::chosen_row() const {
    if (document() == nullptr || document()->objects().empty()) return std::nullopt;
    return chosen_ < document()->tree().rows().size() ? chosen_ : 0;
}

std::optional<std::size_t> Viewer::chosen_object() const {
    const std::optional<std::size_t> row = chosen_row();
    return row ? std::optional(document()->tree().rows()[*row].object) : std::nullopt;
}

void Viewer::choose_row(std::size_t row) {
    chosen_ = row;
    outlines_ = true;
}

void Viewer::choose_at(int x, int y) {
    outlines_ = false;
    if (x < 0 || y < 0 || x >= size_.width || y >= size_.height) return;
    messages.attempt([&] {
        const std::optional<PartAt> hit = part_at(document()->renderer(), picture(), x, y, time_);
        if (hit) choose_row(document()->tree().row_of(hit->object, hit->part));
    });
}

void Viewer::explain(int x, int y) {
    if (!probe_) ran_before_probe_ = !paused;
    // A moment that can be read, and typed after --time.
    if (is_moving()) set_time(std::round(time_ * 100) / 100);
    paused = is_explaining_ = true;
    probe_ = {.x = x, .y = y};
    probe_revision_ = 0;
    choose_at(x, y);
    outlines_ = false;
}

void Viewer::forget_probe() {
    if (probe_ && ran_before_probe_) paused = false;
    probe_.reset();
}

void Viewer::stop_explaining() {
    forget_probe();
    is_explaining_ = false;
}

const Probe* Viewer::probe() {
    if (probe_ && holds_probe_ && !probe_->chapters.empty()) {
        if (probe_revision_ != revision()) probe_->explanation.marks.reset();
    } else if (probe_ && std::exchange(probe_revision_, revision()) != revision()) {
        try {
            probe_ = probe_pixel(displayed(size_), probe_->x, probe_->y, time_, columns_);
        } catch (const std::exception&) {
            // The pixel is outside the picture, or the scene cannot be drawn, which its frame reports.
            forget_probe();
        }
    }
    return probe_ ? &*probe_ : nullptr;
}

void Viewer::set_columns_of_explanation(std::size_t columns) {
    if (std::exchange(columns_, columns) != columns) probe_revision_ = 0;
}

std::size_t Viewer::faces_in_order() {
    if (std::exchange(order_revision_, revision()) != revision()) {
        messages.attempt([&] { order_length_ = faces_to_paint(picture(), time_); });
    }
    return order_length_;
}

void Viewer::paint_only(std::optional<std::size_t> faces) {
    const std::size_t length = faces_in_order();
    document()->looking().stop_after = faces < length ? faces : std::nullopt;
    // The order itself is the same.
    order_revision_ = revision();
    paused = true;
    replayed_.reset();
}

void Viewer::replay() {
    const std::size_t start = document()->settings().stop_after.value_or(0);
    paint_only(start);
    replayed_ = static_cast<double>(start);
}

void Viewer::advance_replay(double seconds) {
    const double length = static_cast<double>(faces_in_order());
    const double faces = *replayed_ + seconds * std::max(least_faces_a_second, length / seconds_of_a_replay);
    const bool was_paused = paused;
    paint_only(static_cast<std::size_t>(faces));
    paused = was_paused;
    if (faces < length) replayed_ = faces;
}

void Viewer::save_picture() {
    messages.attempt([&] {
        const std::filesystem::path path = files.free_name(".png");
        save_png(document()->renderer().render(displayed(size_), time_), path);
        messages.tell("Saved " + std::filesystem::absolute(path).string());
    });
}

void Viewer::escape() {
    if (messages.is_asking()) {
        messages.stop_asking();
    } else if (shows_keys) {
        shows_keys = false;
    } else if (is_explaining_ && shows_panels) {
        stop_explaining();
    } else if (aids_.map) {
        set_aids({.grid = aids_.grid, .axes = aids_.axes, .dimensions = aids_.dimensions});
    } else if (outlined_row()) {
        stop_outlining();
    } else {
        files.quit();
    }
}

}  // namespace pinhole::view
