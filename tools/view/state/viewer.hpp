// The viewer's state, and all that the keys and panels can do to it. It knows of no window.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "state/document.hpp"
#include "state/file_watch.hpp"
#include "state/probe.hpp"

namespace pinhole::view {

struct Options {
    cli::Settings flags{};
    bool panels = true, paused = false;
    std::filesystem::path folder{};  ///< Where pictures and scenes are saved. Left out: the working folder.
};

class Viewer {
public:
    /// The objects of the playground, in its order.
    static constexpr std::array<const char*, 6> primitives{"Points",    "Lines", "Triangles",
                                                           "Rectangle", "Cube",  "Sphere"};

    /// Starts to open the input, or with none the gallery.
    explicit Viewer(Options options);

    bool paused, shows_panels, shows_keys = false, asks_where_to_save = false, wants_to_quit = false;
    /// Of the last load, edit or frame. It stays until something succeeds.
    std::string error;
    std::vector<std::string> warnings;

    /// Lets time pass, watches the files and takes up finished work, for which it waits up to `wait_seconds`.
    /// Throws Error if the input cannot be opened and there is nothing else to show.
    void advance(double seconds, double wait_seconds = 0);
    /// Whether the picture changes with no input.
    bool is_moving() const;
    bool is_working() const { return opening_.valid() || (document_ && document_->is_rebuilding()); }
    bool has_threads_running() { return background_.is_busy(); }

    /// None until the first load is over.
    Document* document() { return document_ ? &*document_ : nullptr; }
    const cli::Settings& flags() const { return options_.flags; }
    /// The files opened so far, and the gallery.
    const std::vector<Source>& sources() const { return sources_; }
    /// The one that is being read, if any.
    const Source* loading() const { return opening_.valid() ? &watched_ : nullptr; }
    void open(const Source& source);
    /// The next or an earlier one of `sources`.
    void open_neighbour(int step);
    /// Goes to the playground, and shows one of `primitives` or all.
    void show_primitive(std::optional<std::size_t> primitive);
    std::optional<std::size_t> primitive() const { return primitive_; }

    Size size() const { return size_; }
    void resize(Size size);
    double time() const { return time_; }
    /// Keeps the picture and sets the time to 0, so that a change of speed makes nothing jump.
    void restart_clock();
    /// What to draw at `time()`. A draft has one sample a pixel.
    const Scene& picture(bool as_draft = false);
    /// Changes whenever the picture may have.
    std::size_t revision() const { return revision_ + (document_ ? document_->revision() : 0); }
    std::string title() const;

    std::optional<std::size_t> chosen_object() const;
    void choose_object(std::size_t object) { chosen_ = object; }

    /// Stops the clock, explains the pixel and chooses its object.
    void explain(int x, int y);
    /// Starts the clock again, if it was running.
    void stop_explaining();
    /// For the picture as it now is. None if no pixel is being explained.
    const Probe* probe();

    /// The length of the painter's order.
    std::size_t faces_in_order();
    /// Stops the clock and any replay, and paints only so many faces of that order. None paints all.
    void paint_only(std::optional<std::size_t> faces);
    /// Paints the faces one after another, from where the order was stopped or else from its start.
    void replay();
    bool is_replaying() const { return replayed_.has_value(); }

    /// Both write only under a name that is free.
    void save_picture();
    std::filesystem::path name_for_scene() const;
    /// False, with nothing written, if the file exists and `replace` is false. Throws Error.
    bool save_scene(const std::filesystem::path& path, bool replace);

    /// A line that shows for as long as it takes to read.
    const std::string& notice() const { return notice_; }
    void fail(const std::string& message);

private:
    struct Opened {
        std::optional<Document> document;
        LoadReport report;
        std::string error;
    };
    static Opened read(const Source& source, const cli::Settings& flags, const Overrides& overrides);
    void start_reading();
    void take(Opened opened);
    void advance_replay(double seconds);
    void tell(std::string notice);
    std::filesystem::path free_name(const char* extension) const;

    Options options_;
    std::vector<Source> sources_;
    std::optional<Document> document_;
    Source watched_;  ///< The one last asked for. It is not the document's while it is being read, or is broken.
    bool reloading_ = false;
    std::future<Opened> opening_;
    FileWatch watch_;
    double since_look_ = 0;

    Size size_{640, 480};
    double time_;
    std::size_t revision_ = 1, chosen_ = 0;
    std::optional<std::size_t> primitive_;
    std::vector<ObjectDescription> shelf_;  ///< All of the playground's objects, while some are not shown.
    std::optional<Probe> probe_;
    bool ran_before_probe_ = false;
    std::size_t probe_revision_ = 0, order_revision_ = 0, order_length_ = 0;
    std::optional<double> replayed_;  ///< Faces so far.
    std::string notice_;
    double notice_seconds_ = 0;
    Background background_;
};

}  // namespace pinhole::view
