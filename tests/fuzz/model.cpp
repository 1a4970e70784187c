// Any bytes, as a file of the format FUZZ_FORMAT, give a model or an Error that names the file.
#include <cstdio>
#include <cstdlib>
#include <pinhole/io.hpp>
#include <string_view>

#include "scratch.hpp"

namespace {

constexpr std::string_view format = FUZZ_FORMAT;

void write(const std::filesystem::path& path, std::string_view bytes) {
    std::FILE* file = std::fopen(path.c_str(), "wb");
    std::fwrite(bytes.data(), 1, bytes.size(), file);
    std::fclose(file);
}

/// The files that the seeds refer to.
struct Folder : Scratch {
    Folder() {
        pinhole::save_png(pinhole::Image(2, 2, {255, 0, 0, 128}), folder / "a.png");
        pinhole::save_png(pinhole::Image(3, 1, {9, 9, 9, 255}), folder / "textures/b c.png");
        write(folder / "m.mtl", "newmtl a\nKd 1 0 0\nnewmtl b\nmap_Kd a.png\n");
        write(folder / "m.obj",
              "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 1\nusemtl a\nf 1/1 2/1 3/1\nusemtl b\nf 3/1 2/1 1/1\n");
    }
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    static const Folder scratch;
    const std::filesystem::path input = scratch.folder / ("m." FUZZ_FORMAT);
    write(input, {data, size});
    try {
        if (pinhole::load_model(format == "mtl" ? scratch.folder / "m.obj" : input).parts.empty()) std::abort();
    } catch (const pinhole::Error& error) {
        if (std::string_view(error.what()).find("/m.") == std::string_view::npos) throw;
    }
    return 0;
}
