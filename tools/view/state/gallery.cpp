#include "state/gallery.hpp"

#include <algorithm>

#include "cli/inputs.hpp"

namespace pinhole::view {

std::string Source::name() const { return built_in ? path.stem().string() : path.filename().string(); }

std::string Source::caption() const {
    std::string caption;
    std::string_view text = built_in ? built_in_files().at(path) : "";
    while (text.starts_with("# ")) {
        const std::string_view line = text.substr(0, text.find('\n'));
        caption += line.substr(caption.empty() ? 2 : 1);
        text.remove_prefix(std::min(text.size(), line.size() + 1));
    }
    return caption;
}

const MemoryFiles& built_in_files() {
    using namespace std::string_view_literals;
    static const MemoryFiles files{
#include "gallery.inc"
    };
    return files;
}

Source playground() { return {"playground.toml", true}; }

std::vector<Source> gallery() {
    std::vector<Source> sources{{"demo.toml", true}, playground()};
    for (const auto& file : built_in_files()) {
        const Source source{file.first, true};
        if (source.path.extension() == ".toml" && std::ranges::count(sources, source) == 0) sources.push_back(source);
    }
    return sources;
}

std::vector<Source> sources_in(const std::vector<std::filesystem::path>& paths) {
    std::vector<Source> sources;
    for (const cli::Input& input : cli::list_inputs(paths, {})) sources.push_back({input.file});
    return sources;
}

bool is_taken(const std::filesystem::path& path) {
    std::error_code unknown;
    return std::filesystem::exists(std::filesystem::symlink_status(path, unknown));
}

}  // namespace pinhole::view
