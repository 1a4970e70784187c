// From a draft's pictures to textures.
#pragma once

#include <map>
#include <memory>
#include <tuple>

#include "io/model/draft.hpp"
#include "io/model/texture_recipe.hpp"

namespace pinhole::model {

/// Reads each picture that a face shows once, however many materials, spellings or models name it.
class Textures {
public:
    /// Takes the bytes out of the pictures.
    Textures(std::vector<Picture>& pictures, Source& source) : pictures_(pictures), source_(source) {}
    ~Textures();
    Textures(const Textures&) = delete;
    Textures& operator=(const Textures&) = delete;

    /// Empty where no picture is given, or none is found.
    Texture texture(Blend blend, std::optional<std::size_t> first, std::optional<std::size_t> second, Wrap wrap_u,
                    Wrap wrap_v, float factor = 1);

    /// Decodes the color textures, side by side. The others wait until a frame reads them, which many never do.
    void decode_colors();

private:
    using File = std::shared_ptr<const PictureFile>;

    File file_of(std::optional<std::size_t> index);
    File read(Picture& picture);

    std::vector<Picture>& pictures_;
    Source& source_;
    std::map<std::size_t, File> by_index_;
    std::map<std::pair<std::string, std::string>, File> by_name_;
    std::map<std::filesystem::path, File> by_path_;
    std::map<std::tuple<Blend, File, File, Wrap, Wrap, float>, Texture> textures_;
};

}  // namespace pinhole::model
