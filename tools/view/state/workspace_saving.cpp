// Saving, and the questions before anything is lost.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/console.hpp"
#include "state/workspace.hpp"

namespace pinhole::view {

std::filesystem::path Workspace::free_name(const char* extension) const {
    const std::string stem = document_->source().path.stem().string();
    for (int number = 1;; ++number) {
        std::filesystem::path path = folder_ / fmt::format("{}-{}{}", stem, number, extension);
        if (!is_taken(path)) return path;
    }
}

void Workspace::write(const std::filesystem::path& path, const std::function<void()>& then) {
    if (document_->has_failed()) throw Error("the last edit could not be built; undo it before saving");
    const Source saved = as_listed({path});
    if (saved != document_->source() && is_unsaved(saved)) {
        throw Error(saved.name() + " is open with unsaved edits of its own; choose another name");
    }
    if (!shows_wanted()) watch_ = document_watch_;
    document_->save(saved.path);
    list({saved});
    wanted_ = saved;
    opening_ = {};
    watch_.accept(saved.path);
    messages_.error.clear();
    messages_.tell("Saved " + std::filesystem::absolute(path).string());
    if (then) then();
}

void Workspace::save(const std::function<void()>& then) {
    if (!document_->has_own_file()) return save_as(then);
    messages_.attempt([&] {
        const Source& source = document_->source();
        const auto replace = [this, then, path = source.path] { write(path, then); };
        const std::vector<std::string> losses = document_->losses_of_saving();
        if (losses.empty()) return replace();
        messages_.question = {"Replace the file?",
                              fmt::format("{}\n{}", source.name(), fmt::join(losses, "\n")),
                              {{"Save as...", [this, then] { save_as(then); }}, {"Replace", replace}}};
    });
}

void Workspace::save_as(const std::function<void()>& then) {
    messages_.file_request = {FileRequest::Kind::scene_to_save, "Save the scene", free_name(".toml"),
                              [this, then](const std::filesystem::path& path) {
                                  hooks_.adopt_picture();
                                  write(path, then);
                              }};
}

void Workspace::revert() {
    const auto read_afresh = [this] {
        if (!shows_wanted()) watch_ = document_watch_;
        wanted_ = document_->source();
        start_reading(false);
        is_revert_ = true;
    };
    if (!document_->is_unsaved()) return read_afresh();
    messages_.question = {"Revert",
                          "This drops the unsaved edits of " + document_->source().name() + ".",
                          {{"Keep my edits", [] {}}, {"Discard", read_afresh}}};
}

void Workspace::quit_except_for(const std::vector<Source>& waived) {
    messages_.stop_asking();
    const auto is_at_stake = [&](const Source& source) {
        return is_unsaved(source) && std::ranges::count(waived, source) == 0;
    };
    const auto other = std::ranges::find_if(sources_, is_at_stake);
    if (other == sources_.end()) {
        wants_to_quit = true;
        return;
    }
    open(is_at_stake(document_->source()) ? document_->source() : *other);
    std::vector<Source> with_this = waived;
    with_this.push_back(document_->source());
    messages_.question = {"Save before quitting?",
                          document_->source().name() + " has unsaved edits.",
                          {{"Save", [this, waived] { save([this, waived] { quit_except_for(waived); }); }},
                           {"Discard", [this, with_this] { quit_except_for(with_this); }}}};
}

void Workspace::rescue() {
    for (const Source& source : std::vector(sources_)) {
        if (!is_unsaved(source)) continue;
        messages_.attempt([&] {
            open(source);
            const std::filesystem::path path = free_name(".toml");
            document_->save(path);
            cli::print_warning(fmt::format("the unsaved edits of {} are in {}", source.name(), path.string()));
        });
    }
}

}  // namespace pinhole::view
