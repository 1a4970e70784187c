#include "state/viewer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "cli/console.hpp"
#include "pinhole/explain.hpp"
#include "pipeline/place.hpp"
#include "state/navigation.hpp"

namespace pinhole::view {
namespace {

namespace fs = std::filesystem;

constexpr double seconds_between_looks = 0.1;
constexpr double seconds_to_notice = 2, seconds_to_read_a_letter = 0.06;
constexpr double seconds_of_a_replay = 8, least_faces_a_second = 2;
/// From the playground's objects: one, and all.
constexpr double distance_from_one = 5, distance_from_all = 9;

/// As in `pinhole render`, --shading and --visibility win over --stage.
Overrides overrides_from(const cli::Settings& flags) {
    if (!flags.stage) return {.shading = flags.shading};
    Overrides overrides = overrides_of_stage(static_cast<std::size_t>(*flags.stage), flags.shading);
    Scene flagged{.visibility = *overrides.visibility};
    for (const auto& change : flags.overrides) change(flagged);
    overrides.visibility = flagged.visibility;
    overrides.lit |= flags.shading.has_value();
    return overrides;
}

/// A link that leads nowhere is taken too.
bool is_taken(const fs::path& path) {
    std::error_code unknown;
    return fs::exists(fs::symlink_status(path, unknown));
}

}  // namespace

Viewer::Viewer(Options options)
    : paused(options.paused),
      shows_panels(options.panels),
      options_(std::move(options)),
      sources_(gallery()),
      time_(flags().time) {
    open(flags().inputs.empty() ? sources_.front() : Source{flags().inputs.front()});
}

Viewer::Opened Viewer::read(const Source& source, const cli::Settings& flags, const Overrides& overrides) {
    Opened opened;
    try {
        Document document(source, flags, overrides, opened.report);
        if (const auto& pixel = flags.debug_pixel)
            debug_pixel(document.scene(document.own_size()), pixel->x, pixel->y, flags.time);
        opened.document = std::move(document);
    } catch (const std::exception& failure) {
        opened.error = cli::blame(source.path, failure);
    }
    return opened;
}

void Viewer::open(const Source& source) {
    watched_ = source;
    reloading_ = false;
    watch_ = {};
    if (!source.built_in) watch_.watch({source.path});
    start_reading();
}

void Viewer::start_reading() {
    const Overrides overrides = reloading_ ? document_->overrides() : overrides_from(flags());
    opening_ = background_.start(
        [source = watched_, settings = flags(), overrides] { return read(source, settings, overrides); });
}

void Viewer::take(Opened opened) {
    if (!watched_.built_in) {
        opened.report.files.push_back(watched_.path);
        watch_.watch(opened.report.files);
    }
    if (!opened.document && !document_) throw Error(opened.error);
    if (!opened.document) return fail(opened.error);

    if (reloading_) {
        opened.document->keep_camera_of(*document_);
        tell("Reloaded " + watched_.name());
    } else {
        time_ = flags().time;
        const std::vector<ObjectDescription>& objects = opened.document->objects();
        const auto has_shape = [](const ObjectDescription& object) { return object.geometry.shape.has_value(); };
        chosen_ =
            watched_ == playground() ? objects.size() - 1 : std::ranges::find_if(objects, has_shape) - objects.begin();
        primitive_.reset();
        stop_explaining();
        tell(watched_.caption());
    }
    if (std::ranges::count(sources_, watched_) == 0) sources_.insert(sources_.begin(), watched_);
    revision_ = revision() + 1;
    document_ = std::move(opened.document);
    reloading_ = true;
    replayed_.reset();
    error.clear();
    warnings = std::move(opened.report.warnings);
    for (const std::string& warning : warnings) cli::print_warning(warning);
}

void Viewer::advance(double seconds, double wait_seconds) {
    if (!paused && document_ && document_->moves()) {
        time_ += seconds;
        ++revision_;
    }
    if (replayed_) advance_replay(seconds);
    if ((notice_seconds_ -= seconds) <= 0) notice_.clear();
    if (!opening_.valid() && (since_look_ += seconds) >= seconds_between_looks) {
        since_look_ = 0;
        if (watch_.was_saved()) start_reading();
    }
    if (is_ready(opening_, wait_seconds)) take(opening_.get());
    if (!document_) return;
    try {
        document_->rebuild(background_, wait_seconds);
    } catch (const std::exception& failure) {
        fail(cli::cause_of(failure));
    }
}

bool Viewer::is_moving() const { return replayed_ || (!paused && document_ && document_->moves()); }

void Viewer::open_neighbour(int step) {
    if (!document_) return;
    const auto count = std::ssize(sources_);
    const Source& from = std::ranges::count(sources_, watched_) > 0 ? watched_ : document_->source();
    open(sources_[(std::ranges::find(sources_, from) - sources_.begin() + step + count) % count]);
}

void Viewer::show_primitive(std::optional<std::size_t> primitive) {
    if (!document_ || document_->source() != playground() || watched_ != playground()) {
        open(playground());
        take(opening_.get());
    }
    std::vector<ObjectDescription>& objects = document_->edit_objects();
    if (primitive_) {
        objects[0].position = shelf_[*primitive_].position;
        shelf_[*primitive_] = objects[0];
    } else {
        shelf_ = objects;
    }
    primitive_ = primitive;
    stop_explaining();
    objects = primitive ? std::vector{shelf_.at(*primitive)} : shelf_;
    if (primitive) objects[0].position = {};
    chosen_ = objects.size() - 1;

    Camera camera = document_->settings().camera;
    camera.position = {0, 0, primitive ? distance_from_one : distance_from_all};
    camera.target = Vec3{};
    document_->set_home(camera);
    // These few objects build at once, so no frame need show the old ones.
    while (is_working()) advance(0, 1);
}

void Viewer::resize(Size size) {
    if (std::exchange(size_, size) == size) return;
    ++revision_;
    stop_explaining();
}

void Viewer::restart_clock() { document_->restart_clock(std::exchange(time_, 0)); }

const Scene& Viewer::picture(bool as_draft) { return document_->scene(size_, as_draft); }

std::string Viewer::title() const {
    if (!document_) return fmt::format("Loading {}", cli::printable(watched_.name()));
    const Camera& camera = document_->settings().camera;
    // Enough digits to show one step of a walk, however small the model.
    const int digits = std::clamp(3 - static_cast<int>(std::floor(std::log10(5 * distance_to_target(camera)))), 2, 12);
    const auto shown = [&](double value) { return std::abs(value) < 0.5 * std::pow(10, -digits) ? 0 : value; };
    const Vec3 at = viewpoint_of(camera, time_).position;
    return fmt::format("Camera ({1:.{0}f}, {2:.{0}f}, {3:.{0}f}) - {4}{5}", digits, shown(at.x), shown(at.y),
                       shown(at.z), cli::printable(document_->source().name()), error.empty() ? "" : " (error)");
}

std::optional<std::size_t> Viewer::chosen_object() const {
    if (!document_ || document_->objects().empty()) return std::nullopt;
    return chosen_ < document_->objects().size() ? chosen_ : 0;
}

void Viewer::explain(int x, int y) {
    if (!probe_) ran_before_probe_ = !paused;
    paused = true;
    probe_ = {.x = x, .y = y};
    probe_revision_ = 0;
    if (probe() != nullptr && probe_->object) chosen_ = *probe_->object;
}

void Viewer::stop_explaining() {
    if (probe_ && ran_before_probe_) paused = false;
    probe_.reset();
}

const Probe* Viewer::probe() {
    if (probe_ && std::exchange(probe_revision_, revision()) != revision()) {
        try {
            probe_ = probe_pixel(picture(), probe_->x, probe_->y, time_);
        } catch (const std::exception&) {
            // The click was outside the picture, or the scene cannot be drawn, which its frame reports.
            stop_explaining();
        }
    }
    return probe_ ? &*probe_ : nullptr;
}

std::size_t Viewer::faces_in_order() {
    if (std::exchange(order_revision_, revision()) == revision()) return order_length_;
    try {
        order_length_ = faces_to_paint(picture(), time_);
    } catch (const std::exception& failure) {
        fail(cli::cause_of(failure));
    }
    return order_length_;
}

void Viewer::paint_only(std::optional<std::size_t> faces) {
    const std::size_t length = faces_in_order();
    document_->edit_settings().stop_after = faces < length ? faces : std::nullopt;
    // The order itself is the same.
    order_revision_ = revision();
    paused = true;
    replayed_.reset();
}

void Viewer::replay() {
    const std::size_t start = document_->settings().stop_after.value_or(0);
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

fs::path Viewer::free_name(const char* extension) const {
    const std::string stem = document_->source().path.stem();
    for (int number = 1;; ++number) {
        fs::path path = options_.folder / fmt::format("{}-{}{}", stem, number, extension);
        if (!is_taken(path)) return path;
    }
}

void Viewer::save_picture() {
    try {
        const fs::path path = free_name(".png");
        save_png(Renderer(flags().renderer).render(picture(), time_), path);
        tell("Saved " + fs::absolute(path).string());
    } catch (const std::exception& failure) {
        fail(cli::cause_of(failure));
    }
}

fs::path Viewer::name_for_scene() const { return free_name(".toml"); }

bool Viewer::save_scene(const fs::path& path, bool replace) {
    if (!replace && is_taken(path)) return false;
    restart_clock();
    document_->save(path, size_);
    tell("Saved " + fs::absolute(path).string());
    return true;
}

void Viewer::tell(std::string notice) {
    notice_ = std::move(notice);
    notice_seconds_ = seconds_to_notice + static_cast<double>(notice_.size()) * seconds_to_read_a_letter;
}

void Viewer::fail(const std::string& message) {
    if (std::exchange(error, message) != message) cli::print_error(message);
}

}  // namespace pinhole::view
