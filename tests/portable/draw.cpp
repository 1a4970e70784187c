// draw-scenes FILE ISA...: draws what write-scenes wrote on each of those instruction sets, and compares the pictures.
#include <array>
#include <cstdio>
#include <span>

#include "cases.hpp"
#include "plain_data.hpp"

namespace {

std::vector<portable::Case> read_cases(const char* path) {
    std::FILE* file = std::fopen(path, "rb");
    if (file == nullptr) throw pinhole::Error(std::string("cannot open ") + path);
    std::string bytes;
    std::array<char, 4096> block{};
    while (const std::size_t size = std::fread(block.data(), 1, block.size(), file)) bytes.append(block.data(), size);
    std::fclose(file);
    portable::Archive<false> archive;
    archive.bytes = bytes;
    std::vector<portable::Case> cases;
    archive(cases);
    return cases;
}

}  // namespace

#if defined(__EMSCRIPTEN__) && __EMSCRIPTEN_major__ == 3
int main(int, char**) __asm__("main");  // Debian's Emscripten does not know the name that newer compilers give it.
#endif

int main(int count, char** arguments) try {
    if (count < 3) throw pinhole::Error("usage: draw-scenes FILE ISA...");
    const std::vector<portable::Case> cases = read_cases(arguments[1]);
    const auto in_code = portable::scenes_in_code();
    if (cases.size() <= in_code.size()) throw pinhole::Error("there are no scenes");
    int wrong = 0;
    for (const char* isa : std::span(arguments + 2, count - 2)) {
        pinhole::Renderer renderer({.isa = isa});
        for (const auto& [name, scene, hashes] : cases) {
            for (std::size_t i = 0; i < portable::times.size(); ++i) {
                if (portable::hash_of(renderer.render(scene ? *scene : in_code.at(name), portable::times[i])) ==
                    hashes[i])
                    continue;
                std::printf("FAILED: %s differs at %g s\n", name.c_str(), portable::times[i]);
                ++wrong;
            }
        }
        std::printf("%s: drew %zu scenes on %d threads\n", renderer.isa().c_str(), cases.size(), renderer.threads());
    }
    if (wrong == 0) std::puts("all pictures are right");
    return wrong == 0 ? 0 : 1;
} catch (const std::exception& error) {
    std::puts(error.what());
    return 2;
}
