#include "inputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "console.hpp"
#include "io/model/extensions.hpp"
#include "settings.hpp"

namespace pinhole::cli {
namespace {

namespace fs = std::filesystem;

void add_folder(const fs::path& folder, const std::string& below, const fs::path& left_out,
                std::vector<Input>& inputs) {
    std::error_code problem;
    std::vector<fs::directory_entry> entries;
    for (fs::directory_iterator entry(folder, problem), end; entry != end; entry.increment(problem)) {
        // Such as .git, and the ._model.obj that macOS leaves beside a model.
        if (!entry->path().filename().string().starts_with('.')) entries.push_back(*entry);
    }
    if (problem) throw Error(fmt::format("{}: cannot list the folder: {}", folder.string(), problem.message()));
    std::sort(entries.begin(), entries.end());
    for (const fs::directory_entry& entry : entries) {
        const fs::path& file = entry.path();
        const std::string path = below + file.filename().string();
        if (!entry.is_directory(problem)) {
            const bool is_input =
                is_scene_file(file) ? !fs::equivalent(file, left_out, problem) : has_model_extension(file);
            if (is_input) inputs.push_back({.file = file, .path = path, .is_from_folder = true});
        } else if (entry.is_symlink(problem)) {
            print_warning(file.string() + ": a link to a folder is followed only if it is named as an INPUT");
        } else {
            add_folder(file, path + '/', left_out, inputs);
        }
    }
}

/// The word between the braces with which `text` begins, if it does.
std::string_view field_at(std::string_view text) {
    if (!text.starts_with('{')) return {};
    const std::string_view word = text.substr(1, text.find('}') - 1);
    const bool is_word = std::ranges::all_of(word, [](unsigned char c) { return std::isalpha(c) != 0 || c == '_'; });
    return is_word && word.size() + 1 < text.size() ? word : std::string_view();
}

}  // namespace

std::vector<Input> list_inputs(const std::vector<fs::path>& named, const fs::path& left_out) {
    std::vector<Input> inputs;
    for (const fs::path& path : named) {
        const std::size_t before = inputs.size();
        if (std::error_code ignored; fs::is_directory(path, ignored)) {
            add_folder(path, "", left_out, inputs);
        } else {
            inputs.push_back({.file = path, .path = path.filename().string()});
        }
        if (inputs.size() == before) throw Error(path.string() + ": there is no scene or model under this folder");
    }
    return inputs;
}

std::string name_of(const fs::path& file) {
    // As a folder in a pattern, the stem of "...obj" would lead out of the one that was asked for.
    const fs::path stem = file.stem();
    return (stem == "." || stem == ".." ? file.filename() : stem).string();
}

void check_fields(std::string_view pattern) {
    for (; !pattern.empty(); pattern.remove_prefix(1)) {
        const std::string_view field = field_at(pattern);
        if (field.empty() || field == "name" || field == "path" || field == "frame") continue;
        throw Error(fmt::format("{{{}}} is unknown; a path may hold {{name}}, {{path}} and {{frame}}", field));
    }
}

// In one pass, so that braces in a name stay as they are.
fs::path fill_in(std::string_view pattern, const Input& input, int frame) {
    std::string path;
    for (std::string_view rest = pattern; !rest.empty();) {
        const std::string_view field = field_at(rest);
        path += field == "name"    ? name_of(input.file)
                : field == "path"  ? input.path
                : field == "frame" ? fmt::format("{:06}", frame)
                                   : std::string(1, rest[0]);
        rest.remove_prefix(field.empty() ? 1 : field.size() + 2);
    }
    // Only a "-" that was typed means standard output.
    return path == "-" && pattern != "-" ? "./-" : path;
}

}  // namespace pinhole::cli
