// Opening, watching and going between scenes.
#include "state/workspace.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "cli/console.hpp"
#include "cli/values.hpp"
#include "pinhole/explain.hpp"

namespace pinhole::view {
namespace {

constexpr double seconds_between_looks = 0.1;

/// One name for the usual ways of spelling a path.
std::filesystem::path identity_of(const Source& source) {
    std::error_code unknown;
    return source.built_in ? source.path : std::filesystem::absolute(source.path, unknown).lexically_normal();
}

}  // namespace

Workspace::Workspace(cli::Settings flags, std::filesystem::path folder, Messages& messages, Hooks hooks)
    : flags_(std::move(flags)),
      folder_(std::move(folder)),
      messages_(messages),
      hooks_(std::move(hooks)),
      sources_(gallery()) {
    open_paths(flags_.inputs);
    if (listings_.empty()) {
        open(sources_.front());
    } else {
        wanted_ = {flags_.inputs.front()};
    }
}

Workspace::Opened Workspace::read(const Source& source, const cli::Settings& flags, const Overrides& overrides) {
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

bool Workspace::is_unsaved(const Source& source) const {
    if (document_ && document_->source() == source) return document_->is_unsaved();
    return std::ranges::any_of(put_aside_, [&](const PutAside& aside) { return aside.document.source() == source; });
}

Source Workspace::as_listed(const Source& source) const {
    if (std::ranges::find(sources_, source) != sources_.end()) return source;
    const auto found = std::ranges::find(sources_, identity_of(source), identity_of);
    return found == sources_.end() ? source : *found;
}

void Workspace::list(const std::vector<Source>& files) {
    std::set<std::filesystem::path> listed;
    for (const Source& source : sources_) listed.insert(identity_of(source));
    std::vector<Source> fresh;
    for (const Source& file : files) {
        if (listed.insert(identity_of(file)).second) fresh.push_back(file);
    }
    sources_.insert(std::ranges::find(sources_, true, &Source::built_in), fresh.begin(), fresh.end());
}

void Workspace::open_paths(const std::vector<std::filesystem::path>& paths) {
    std::vector<std::filesystem::path> inputs;
    for (const std::filesystem::path& path : paths) {
        if (cli::extension_of(path.string()) == ".hdr") {
            panorama_ = path;
        } else {
            inputs.push_back(path);
        }
    }
    if (!inputs.empty()) listings_.push_back(background_.start([inputs] { return sources_in(inputs); }));
}

void Workspace::take_panorama() {
    const std::filesystem::path path = *std::exchange(panorama_, std::nullopt);
    document_->finish_edit();
    document_->set_environment(path);
    document_->finish_edit();
    messages_.tell(
        path.filename().string() + " is the environment" +
        (document_->has_physical() ? "." : ", but only physical shading shows it. The Material panel has that."));
}

void Workspace::open(Source source) {
    if (shows_wanted()) document_watch_ = watch_;
    wanted_ = std::move(source);
    opening_ = {};
    is_revert_ = false;
    if (shows_wanted() && document_->is_unsaved()) {
        watch_ = document_watch_;
        return messages_.error.clear();
    }
    const auto is_wanted = [&](const PutAside& aside) { return aside.document.source() == wanted_; };
    if (const auto found = std::ranges::find_if(put_aside_, is_wanted); found != put_aside_.end()) {
        PutAside aside = std::move(*found);
        put_aside_.erase(found);
        watch_ = aside.watch;
        show(std::move(aside.document), Arrival::another_scene);
        return report({});
    }
    watch_ = {};
    if (!wanted_.built_in) watch_.watch({wanted_.path});
    start_reading(false);
}

void Workspace::open_neighbour(int step) {
    if (!document_) return;
    const auto at = std::ranges::find(sources_, wanted_) - sources_.begin();
    const auto files = std::ranges::count(sources_, false, &Source::built_in);
    const auto count = at < files && files > 1 ? files : std::ssize(sources_);
    open(sources_[(at + step + count) % count]);
}

std::filesystem::path Workspace::nearby_folder() const {
    return (document_ && !document_->source().built_in ? document_->source().path.parent_path() : folder_) / "";
}

void Workspace::ask_what_to_open() {
    messages_.file_request = {FileRequest::Kind::input, "Open a scene, a model or a folder", nearby_folder(),
                              [this](const std::filesystem::path& path) { open_paths({path}); }};
}

void Workspace::start_reading(bool is_reload) {
    is_reload_ = is_reload;
    const Overrides overrides = is_reload ? document_->overrides() : overrides_of_flags(flags_);
    opening_ = background_.start(
        [source = wanted_, settings = flags_, overrides] { return read(source, settings, overrides); });
}

void Workspace::advance(double seconds, double wait_seconds) {
    // An answer is about the scene that showed when it was asked for.
    if (!messages_.is_asking()) advance_loads(seconds, wait_seconds);
    if (document_) messages_.attempt([&] { rebuild(wait_seconds); });
}

void Workspace::rebuild(double wait_seconds) {
    const bool had_failed = document_->has_failed();
    const std::optional<LoadReport> news = document_->rebuild(background_, wait_seconds);
    if (!news) return;
    if (had_failed || !news->warnings.empty()) report(*news);
    for (const std::filesystem::path& file : news->files) (shows_wanted() ? watch_ : document_watch_).accept(file);
}

void Workspace::advance_loads(double seconds, double wait_seconds) {
    while (!listings_.empty() && is_ready(listings_.front(), wait_seconds)) {
        std::future<std::vector<Source>> listing = std::move(listings_.front());
        listings_.erase(listings_.begin());
        const auto take_listing = [&] {
            const std::vector<Source> files = listing.get();
            list(files);
            open(as_listed(files.front()));
        };
        document_ ? messages_.attempt(take_listing) : take_listing();
    }
    if (!is_loading() && (since_look_ += seconds) >= seconds_between_looks) {
        since_look_ = 0;
        if (watch_.was_saved()) start_reading(shows_wanted());
    }
    if (is_ready(opening_, wait_seconds)) take(opening_.get());
    if (panorama_ && document_ && !is_loading()) take_panorama();
}

void Workspace::take(Opened opened) {
    if (!wanted_.built_in) {
        opened.report.files.push_back(wanted_.path);
        watch_.watch(opened.report.files);
    }
    const bool was_revert = std::exchange(is_revert_, false);
    if (!opened.document) {
        const auto next = std::ranges::find(sources_, wanted_) + 1;
        if (!document_ && (wanted_.built_in || next->built_in)) throw Error(opened.error);
        messages_.fail(opened.error);
        if (!document_) open(*next);
        return;
    }
    if (shows_wanted() && document_->is_edited() && !was_revert) return take_reload(std::move(opened));
    // The error of a first input that was passed over has not been seen yet.
    if (!document_ && !messages_.error.empty()) messages_.tell(messages_.error);
    show(std::move(*opened.document), is_reload_ ? Arrival::same_scene_again : Arrival::another_scene);
    report(opened.report);
}

void Workspace::take_reload(Opened opened) {
    const auto reload = [this, fresh = std::make_shared<Opened>(std::move(opened))] {
        show(std::move(*fresh->document), Arrival::same_scene_again);
        report(fresh->report);
    };
    messages_.question = {"Changed on the disk",
                          wanted_.name() + ", or a file that it uses, has changed. Reloading drops your unsaved edits.",
                          {{"Keep my edits", [] {}}, {"Reload", reload}}};
}

void Workspace::show(Document document, Arrival arrival) {
    hooks_.leaving();
    if (arrival == Arrival::same_scene_again) {
        document.continue_from(*document_);
        messages_.tell("Reloaded " + wanted_.name());
    } else if (document_ && !shows_wanted() && document_->is_unsaved()) {
        messages_.tell("The unsaved edits of " + document_->source().name() + " are kept for when you come back.");
        put_aside_.push_back({std::move(*document_), document_watch_});
    }
    document_ = std::move(document);
    hooks_.arrived(arrival);
}

void Workspace::report(const LoadReport& report) {
    messages_.error.clear();
    messages_.warnings = report.warnings;
    for (const std::string& warning : report.warnings) cli::print_warning(warning);
}

}  // namespace pinhole::view
