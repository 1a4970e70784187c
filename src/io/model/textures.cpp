#include "io/model/textures.hpp"

#include <fmt/format.h>

#include <mutex>

#include "io/files.hpp"
#include "io/image/decode.hpp"
#include "io/model/text.hpp"

namespace pinhole {

struct TextureCache::State {
    /// Pictures count by their bytes, so a file that changes is never stale, and an embedded copy is shared too.
    struct ByContents {
        static auto contents(const std::shared_ptr<const model::PictureFile>& file) {
            const std::string_view bytes = file ? std::string_view(file->bytes) : "";
            return std::pair(bytes.size(), bytes);
        }
        static auto key(const model::TextureRecipe& r) {
            return std::tuple(r.blend, r.wrap_u, r.wrap_v, r.factor, contents(r.first), contents(r.second));
        }
        bool operator()(const model::TextureRecipe& a, const model::TextureRecipe& b) const { return key(a) < key(b); }
    };

    std::mutex mutex;
    std::map<model::TextureRecipe, Texture, ByContents> textures;
    std::size_t size_when_pruned = 0;
};

TextureCache::TextureCache() : state_(std::make_shared<State>()) {}

namespace model {

Textures::~Textures() {
    TextureCache::State& cache = source_.options().textures.state();
    const std::lock_guard lock(cache.mutex);
    // Among thousands that are all in use, looking after every model would take quadratic time.
    if (cache.textures.size() > 256 && cache.textures.size() < cache.size_when_pruned * 9 / 8) return;
    std::erase_if(cache.textures, [](const auto& entry) { return entry.second.store().use_count() == 1; });
    cache.size_when_pruned = cache.textures.size();
}

Texture Textures::texture(Blend blend, std::optional<std::size_t> first, std::optional<std::size_t> second, Wrap wrap_u,
                          Wrap wrap_v, float factor) {
    const TextureRecipe recipe{blend, file_of(first), file_of(second), wrap_u, wrap_v, factor};
    if (!recipe.first && !recipe.second) return {};
    Texture& texture = textures_[{blend, recipe.first, recipe.second, wrap_u, wrap_v, factor}];
    if (texture) return texture;

    TextureCache::State& cache = source_.options().textures.state();
    const std::lock_guard lock(cache.mutex);
    Texture& shared = cache.textures[recipe];
    // A color's failure comes out while the model loads, and gets the model's name there.
    const std::string place = blend == Blend::color ? "" : source_.path().string() + ": ";
    if (!shared) shared = Texture::deferred([recipe, place] { return make_image(recipe, place); }, wrap_u, wrap_v);
    return texture = shared;
}

void Textures::decode_colors() {
    std::vector<Texture> colors;
    for (const auto& [recipe, texture] : textures_) {
        // A caller who wants the model whole must hear of a damaged map, though no picture may ever read it.
        if (std::get<Blend>(recipe) == Blend::color || source_.options().missing_is_error) colors.push_back(texture);
    }
    try {
        for_each_chunk(colors.size(), [&](std::size_t i) { colors[i].mipmaps(); });
    } catch (const Error& error) {
        source_.fail(error.what());
    }
}

Textures::File Textures::file_of(std::optional<std::size_t> index) {
    if (!index) return {};
    const auto [file, is_new] = by_index_.try_emplace(*index);
    if (!is_new) return file->second;
    Picture& picture = pictures_[*index];
    if (!picture.bytes.empty()) return file->second = read(picture);
    const auto [named, is_new_name] = by_name_.try_emplace({picture.name, picture.folder});
    if (is_new_name) named->second = read(picture);
    return file->second = named->second;
}

Textures::File Textures::read(Picture& picture) {
    std::filesystem::path path;
    if (picture.bytes.empty()) {
        path = source_.find(picture.name, picture.folder).value_or("");
        if (path.empty()) return source_.go_without(source_.not_found("texture", picture.name)), nullptr;
        if (const auto known = by_path_.find(path); known != by_path_.end()) return known->second;
    }
    if (const auto format = unread_image_format(path.empty() ? picture.bytes : read_start(path))) {
        source_.go_without(fmt::format("the texture \"{}\" is {}, which is not read; save it as PNG or JPEG",
                                       printable(picture.name), *format));
        return nullptr;
    }
    PictureFile file{printable(picture.name), path.empty() ? std::move(picture.bytes) : read_file(path)};
    return by_path_[path] = std::make_shared<const PictureFile>(std::move(file));
}

}  // namespace model
}  // namespace pinhole
