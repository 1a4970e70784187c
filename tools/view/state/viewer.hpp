// The viewer's state, and all that the keys and panels can do to it. It knows of no window.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "state/display.hpp"
#include "state/probe.hpp"
#include "state/workspace.hpp"

namespace pinhole::view {

struct Options {
    cli::Settings flags{};
    bool panels = true, paused = false;
    std::filesystem::path folder{};  ///< Where pictures and scenes are saved. Left out: the working folder.
};

class Viewer {
public:
    /// Starts to open the inputs, or with none the gallery.
    explicit Viewer(Options options);

    bool paused, shows_panels, shows_keys = false;
    Messages messages;
    Workspace files;

    /// Lets time pass, watches the files and takes up finished work, for which it waits up to `wait_seconds`.
    /// Throws Error if no input can be opened.
    void advance(double seconds, double wait_seconds = 0);
    /// Whether the picture changes with no input.
    bool is_moving() const;
    bool is_working() const {
        return (files.is_loading() && !messages.is_asking()) || (document() != nullptr && document()->is_rebuilding());
    }

    /// None until the first load is over.
    Document* document() { return files.document(); }
    const Document* document() const { return files.document(); }
    const cli::Settings& flags() const { return files.flags(); }

    Size size() const { return size_; }
    void resize(Size size);
    double time() const { return time_; }
    void set_time(double time);
    /// Keeps the picture and sets the time to 0, so that a change of speed makes nothing jump.
    void restart_clock();
    /// The scene at the picture's size, to draw at `time()`.
    const Scene& picture() { return document()->scene(size_); }
    /// The same with the aids, at any size.
    const Scene& displayed(Size size, Savings savings = {});
    const Aids& aids() const { return aids_; }
    void set_aids(const Aids& aids);
    /// Changes whenever the picture may have.
    std::size_t revision() const { return revision_ + (document() != nullptr ? document()->revision() : 0); }
    std::string title() const;

    /// The row of the tree that the panels edit. None if the scene has no objects.
    std::optional<std::size_t> chosen_row() const;
    std::optional<std::size_t> chosen_object() const;
    /// The chosen row, from when the user chooses it until `stop_outlining`.
    std::optional<std::size_t> outlined_row() const { return outlines_ && shows_panels ? chosen_row() : std::nullopt; }
    void choose_row(std::size_t row);
    /// Chooses the part that the pixel shows. If it shows none, the outline goes.
    void choose_at(int x, int y);
    void stop_outlining() { outlines_ = false; }

    /// Whether the sidebar is given over to explaining pixels.
    bool is_explaining() const { return is_explaining_; }
    void start_explaining() { is_explaining_ = true; }
    /// Stops the clock, explains the pixel and chooses its part.
    void explain(int x, int y);
    /// Starts the clock again, if it was running.
    void stop_explaining();
    /// For the picture as it now is. None if no pixel is being explained.
    const Probe* probe();
    /// While held, an explanation keeps its text and loses its marks, since renewing it takes longer than a frame.
    void hold_probe(bool is_held) { holds_probe_ = is_held; }
    void set_columns_of_explanation(std::size_t columns);

    /// The length of the painter's order.
    std::size_t faces_in_order();
    /// Stops the clock and any replay, and paints only so many faces of that order. None paints all.
    void paint_only(std::optional<std::size_t> faces);
    /// Paints the faces one after another, from where the order was stopped or else from its start.
    void replay();
    bool is_replaying() const { return replayed_.has_value(); }

    /// Under a name that is free.
    void save_picture();
    /// Closes the topmost thing that is open, or else asks to quit.
    void escape();

private:
    void begin(Workspace::Arrival arrival);
    void forget_probe();
    void advance_replay(double seconds);

    Size size_{640, 480};
    double time_;
    Aids aids_;
    Display display_;
    std::size_t revision_ = 1, chosen_ = 0;
    bool outlines_ = false, is_explaining_ = false, ran_before_probe_ = false, holds_probe_ = false;
    std::optional<Probe> probe_;
    std::size_t probe_revision_ = 0, order_revision_ = 0, order_length_ = 0, columns_ = 76;
    std::optional<double> replayed_;  ///< Faces so far.
};

}  // namespace pinhole::view
