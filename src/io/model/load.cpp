#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <new>

#include "io/files.hpp"
#include "io/model/draft.hpp"
#include "io/model/extensions.hpp"
#include "io/model/text.hpp"
#include "simd/float_mode.hpp"

namespace pinhole {
namespace model {
namespace {

struct Format {
    std::string_view extension;
    Draft (*own_reader)(Source&);  ///< None means that it needs PINHOLE_ASSIMP's libraries.
    std::string_view start;        ///< How its files begin, where that tells them apart.
};

constexpr std::array<Format, 11> formats{{
    {".obj", read_obj, ""},
    {".stl", read_stl, "solid"},
    {".ply", read_ply, "ply"},
    {".off", read_off, "OFF"},
    {".gltf", nullptr, ""},
    {".glb", nullptr, "glTF"},
    {".3mf", read_3mf, ""},
    {".fbx", nullptr, "Kaydara FBX"},
    {".dae", nullptr, "<?xml"},
    {".zae", nullptr, ""},
    {".3ds", nullptr, "MM"},
}};

const Format& format_of(const Source& source) {
    const std::string start = read_start(source.path());
    if (start.empty()) source.fail("the file is empty");
    if (start.starts_with("version https://git-lfs"))
        source.fail("this is a Git LFS pointer; `git lfs pull` gets the model");
    const std::string extension = source.path().extension().string();
    for (const Format& format : formats) {
        if (is_keyword(extension, format.extension)) return format;
    }
    std::string known;
    for (const Format& format : formats) {
        if (!format.start.empty() && start.starts_with(format.start)) return format;
        known += fmt::format(" {}", format.extension);
    }
    source.fail("not a kind of model that Pinhole reads; the name should end in one of" + known);
}

Draft read_draft(Source& source) {
    const Format& format = format_of(source);
    if (format.own_reader != nullptr) return format.own_reader(source);
    const bool is_gltf = format.extension == ".gltf" || format.extension == ".glb";
    if (auto draft = is_gltf ? read_gltf(source) : std::nullopt) return std::move(*draft);
#if PINHOLE_ASSIMP
    return read_with_assimp(source, std::string(format.extension));
#else
    source.fail(fmt::format("this build does not read {} files: it was configured with PINHOLE_ASSIMP=OFF",
                            is_gltf ? "glTF 1" : format.extension));
#endif
}

}  // namespace
}  // namespace model

bool has_model_extension(const std::filesystem::path& path) {
    const std::string extension = path.extension().string();
    return std::ranges::any_of(model::formats,
                               [&](const auto& format) { return model::is_keyword(extension, format.extension); });
}

Model load_model(const std::filesystem::path& path, const LoadOptions& options, LoadReport* report) {
    const StandardFloatMode mode;
    LoadReport unwanted;
    model::Source source(path, options, report != nullptr ? *report : unwanted);
    try {
        Model model = finish(model::read_draft(source), source);
        source.check_mentions();
        return model;
    } catch (const std::bad_alloc&) {
        source.fail("there is not enough memory for this model");
    }
}

}  // namespace pinhole
