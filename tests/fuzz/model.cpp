// Any bytes, as a file of the format FUZZ_FORMAT, give a model or an Error that names the file.
#include <zip.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <pinhole/io.hpp>
#include <pinhole/render.hpp>
#include <string_view>

#include "scratch.hpp"

namespace {

constexpr std::string_view format = FUZZ_FORMAT;

void write_bytes(const std::filesystem::path& path, std::string_view bytes) {
    std::FILE* file = std::fopen(path.c_str(), "wb");
    std::fwrite(bytes.data(), 1, bytes.size(), file);
    std::fclose(file);
}

/// A change to a zip file only breaks its checksums. So text that is no zip file is made into one: each line of the
/// form "@name" starts a part.
void write_as_zip(const std::filesystem::path& path, std::string_view text) {
    zip_t* zip = zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    while (text.starts_with('@')) {
        const std::string_view part = text.substr(0, text.find("\n@"));
        const std::string_view name = part.substr(0, part.find('\n')),
                               bytes = part.substr(std::min(name.size() + 1, part.size()));
        zip_source_t* source = zip_source_buffer(zip, bytes.data(), bytes.size(), 0);
        const zip_int64_t entry = zip_file_add(zip, std::string(name.substr(1)).c_str(), source, 0);
        entry < 0 ? zip_source_free(source) : (void)zip_set_file_compression(zip, entry, ZIP_CM_STORE, 0);
        text.remove_prefix(std::min(part.size() + 1, text.size()));
    }
    if (zip_close(zip) != 0) zip_discard(zip);
}

/// A model that loads can be posed and drawn, or gives an Error.
void play(const pinhole::Model& model) {
    if (model.rig.data().animations.empty() || model.parts.size() > 100) return;
    static pinhole::Renderer renderer({.threads = 1});
    try {
        renderer.render(
            {.image = {.width = 8, .height = 8}, .objects = {{.parts = model.parts, .rig = model.rig, .animation = 0}}},
            0.7);
    } catch (const pinhole::Error&) {
        return;
    }
}

/// The files that the seeds refer to.
struct Folder : Scratch {
    Folder() {
        pinhole::save_png(pinhole::Image(2, 2, {255, 0, 0, 128}), folder / "a.png");
        pinhole::save_png(pinhole::Image(3, 1, {9, 9, 9, 255}), folder / "textures/b c.png");
        write_bytes(folder / "m.mtl", "newmtl a\nKd 1 0 0\nnewmtl b\nmap_Kd a.png\n");
        write_bytes(
            folder / "m.obj",
            "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 1\nusemtl a\nf 1/1 2/1 3/1\nusemtl b\nf 3/1 2/1 1/1\n");
    }
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    static const Folder scratch;
    const std::filesystem::path input = scratch.folder / ("m." FUZZ_FORMAT);
    (format == "3mf" && size > 0 && data[0] == '@' ? write_as_zip : write_bytes)(input, {data, size});
    try {
        const pinhole::Model model = pinhole::load_model(format == "mtl" ? scratch.folder / "m.obj" : input);
        if (model.parts.empty()) std::abort();
        play(model);
    } catch (const pinhole::Error& error) {
        if (std::string_view(error.what()).find("/m.") == std::string_view::npos) throw;
    }
    return 0;
}
