#include "io/model/mentions.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "io/files.hpp"
#include "io/model/source.hpp"
#include "io/model/text.hpp"

namespace pinhole {
namespace model {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 8> endings_that_name_more{".mtl", ".obj", ".gltf", ".glb",
                                                                 ".fbx", ".dae", ".3ds",  ".ply"};
constexpr std::array<std::string_view, 7> endings_that_name_none{".png", ".jpg", ".jpeg", ".webp",
                                                                 ".pfm", ".hdr", ".bin"};

/// The length of the extension with which `text` begins, or 0. In a binary file anything may follow it.
template <class Endings>
std::size_t ending_at(std::string_view text, const Endings& endings) {
    for (const std::string_view ending : endings) {
        if (is_keyword(text.substr(0, ending.size()), ending)) return ending.size();
    }
    return 0;
}

/// A name may hold spaces, so each way to begin one is a candidate.
std::set<std::string_view> candidates_in(std::string_view text) {
    constexpr std::size_t longest_name = 400, most_words = 12;
    std::set<std::string_view> names;
    for (std::size_t dot = text.find('.'); dot < text.size() - 1; dot = text.find('.', dot + 1)) {
        if (text[dot + 1] <= '9' && text.substr(dot + 1, 2) != "3d" && text.substr(dot + 1, 2) != "3D") continue;
        const std::size_t size =
            ending_at(text.substr(dot), endings_that_name_more) + ending_at(text.substr(dot), endings_that_name_none);
        for (std::size_t start = dot, words = 0; size > 0 && words < most_words && dot - start < longest_name;
             --start) {
            const char before = start == 0 ? '\0' : text[start - 1];
            const bool is_last = static_cast<unsigned char>(before) < ' ' || before == '"' || before == '>';
            if (!is_last && before != ' ' && before != '\'') continue;
            names.insert(text.substr(start, dot + size - start));
            words = is_last ? most_words : words + 1;
        }
    }
    return names;
}

std::string text_with_names(const fs::path& file) {
    const std::string extension = file.extension().string();
    if (is_keyword(extension, ".stl") || is_keyword(extension, ".off")) return " ";
    const InputFile input(file);
    constexpr std::size_t ply_header = 1 << 16;
    std::string bytes(is_keyword(extension, ".ply") ? std::min(input.size(), ply_header) : input.size(), '\0');
    input.read(0, bytes);
    return (is_utf16(bytes) ? Text(file.string(), std::move(bytes)).content : std::move(bytes)) + ' ';
}

class Salvage {
public:
    Salvage(const LoadOptions& options, LoadReport& report) : options_(options), report_(report) {}

    /// `file` is `model` itself, or one of its material files.
    void scan(const fs::path& file, const fs::path& model, int depth) {
        constexpr int scene_model_and_materials = 3;
        if (depth == scene_model_and_materials || !scanned_.emplace(file, model.parent_path()).second) return;
        LoadReport named;
        try {
            Source source(model, options_, named);
            const std::string text = text_with_names(file);
            for (const std::string_view name : candidates_in(text)) {
                source.mention(name, file == model ? fs::path() : file.parent_path());
            }
        } catch (const Error&) {
            return;  // What cannot be opened names nothing.
        }
        for (const auto list : {&LoadReport::files, &LoadReport::sought}) {
            for (const fs::path& path : named.*list) {
                (report_.*list).push_back(path);
                const std::string extension = path.extension().string();
                if (path == model || ending_at(extension, endings_that_name_more) == 0) continue;
                scan(path, is_keyword(extension, ".mtl") ? model : path, depth + 1);
            }
        }
    }

private:
    const LoadOptions& options_;
    LoadReport& report_;
    std::set<std::pair<fs::path, fs::path>> scanned_;
};

}  // namespace
}  // namespace model

void salvage_names(const std::filesystem::path& input, const LoadOptions& options, LoadReport& report) {
    model::Salvage(options, report).scan(input, input, 0);
}

}  // namespace pinhole
