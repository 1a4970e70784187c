// The list of scenes, the one that shows, and those put aside with unsaved edits. No edit is dropped unasked.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "state/document.hpp"
#include "state/file_watch.hpp"
#include "state/messages.hpp"

namespace pinhole::view {

class Workspace {
public:
    enum class Arrival { another_scene, same_scene_again };
    struct Hooks {
        /// Just before a document takes the place of the one that shows, and just after.
        std::function<void()> leaving;
        std::function<void(Arrival)> arrived;
        /// Makes the scene what the window shows, before it is saved under a new name.
        std::function<void()> adopt_picture;
    };

    /// Starts to open the inputs, or with none the gallery. New files go into `folder`.
    Workspace(cli::Settings flags, std::filesystem::path folder, Messages& messages, Hooks hooks);

    const cli::Settings& flags() const { return flags_; }
    /// None until the first load is over.
    Document* document() { return document_ ? &*document_ : nullptr; }
    const Document* document() const { return document_ ? &*document_ : nullptr; }
    /// Watches the files and takes up finished loads and builds. Throws Error if no input can be opened.
    void advance(double seconds, double wait_seconds);
    Background& background() { return background_; }

    /// The files, and then the gallery.
    const std::vector<Source>& sources() const { return sources_; }
    bool is_loading() const { return opening_.valid() || !listings_.empty(); }
    /// The one last asked for. It is not the document's while it is being read, or is broken.
    const Source& wanted() const { return wanted_; }
    bool is_unsaved(const Source& source) const;

    void open(Source source);
    /// Adds files, and all scenes and models under folders, to the list, and opens the first of them. An .hdr
    /// among them becomes its environment or, by itself, that of the scene that shows.
    void open_paths(const std::vector<std::filesystem::path>& paths);
    /// The next or an earlier one of `sources`. Among several files, it keeps to them.
    void open_neighbour(int step);
    void ask_what_to_open();
    /// Where a search for a file should begin.
    std::filesystem::path nearby_folder() const;

    // Saving and quitting, in workspace_saving.cpp. `then` runs once the scene is saved, and not if it is not.

    void save(const std::function<void()>& then = {});
    void save_as(const std::function<void()>& then = {});
    /// Asks, and reads the source afresh.
    void revert();
    /// Asks about each scene with unsaved edits, and then sets `wants_to_quit`.
    void quit() { quit_except_for({}); }
    bool wants_to_quit = false;
    /// For when the program must end and cannot ask: saves each unsaved scene under a free name.
    void rescue();
    /// NAME-1.png or the next number that is free.
    std::filesystem::path free_name(const char* extension) const;

private:
    struct Opened {
        std::optional<Document> document;
        LoadReport report;
        std::string error;
    };
    struct PutAside {
        Document document;
        FileWatch watch;
    };

    static Opened read(const Source& source, const cli::Settings& flags, const Overrides& overrides);
    bool shows_wanted() const { return document_ && document_->source() == wanted_; }
    Source as_listed(const Source& source) const;
    void take_panorama();
    void list(const std::vector<Source>& files);
    void start_reading(bool is_reload);
    void advance_loads(double seconds, double wait_seconds);
    void rebuild(double wait_seconds);
    void take(Opened opened);
    void take_reload(Opened opened);
    void show(Document document, Arrival arrival);
    void report(const LoadReport& report);
    void write(const std::filesystem::path& path, const std::function<void()>& then);
    void quit_except_for(const std::vector<Source>& waived);

    cli::Settings flags_;
    std::filesystem::path folder_;
    Messages& messages_;
    Hooks hooks_;

    std::vector<Source> sources_;
    std::optional<Document> document_;
    std::vector<PutAside> put_aside_;
    Source wanted_;
    bool is_reload_ = false, is_revert_ = false;
    std::vector<std::future<std::vector<Source>>> listings_;
    std::future<Opened> opening_;
    std::optional<std::filesystem::path> panorama_;  ///< For when the loading is over.
    FileWatch watch_;                                ///< Of the wanted source.
    FileWatch document_watch_;                       ///< Of the document, while another is wanted.
    double since_look_ = 0;
    Background background_;
};

}  // namespace pinhole::view
