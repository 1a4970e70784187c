// pinhole-assimp: reads one model for pinhole::io, in a process of its own, so that a crash in assimp is only an error.
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/version.h>

#include <algorithm>
#include <array>
#include <assimp/DefaultLogger.hpp>
#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <cstdio>
#include <cstdlib>
#include <set>

#include "copy.hpp"
#include "system/process.hpp"

namespace pinhole::assimp {
namespace {

/// The request's files, in place of the disk.
class GivenFiles : public Assimp::IOSystem {
public:
    explicit GivenFiles(const std::vector<File>& files) : files_(files) {}

    bool Exists(const char* name) const override { return std::ranges::count(files_, name, &File::name) > 0; }
    char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { delete stream; }

    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        const auto file = std::ranges::find(files_, name, &File::name);
        if (file == files_.end()) return nullptr;
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(file->bytes.data()),
                                          file->bytes.size());
    }

private:
    const std::vector<File>& files_;
};

class Log : public Assimp::LogStream {
public:
    explicit Log(std::set<std::string>& lines) : lines_(lines) {}
    void write(const char* message) override { lines_.insert(message); }

private:
    std::set<std::string>& lines_;
};

void send(std::string_view bytes) {
    std::fwrite(bytes.data(), 1, bytes.size(), stdout);
    std::fflush(stdout);
}

std::string receive() {
    std::string bytes;
    std::array<char, 1 << 16> block{};
    while (const std::size_t size = std::fread(block.data(), 1, block.size(), stdin)) bytes.append(block.data(), size);
    return bytes;
}

/// Ends without taking assimp's scene apart, which is slow and can crash.
[[noreturn]] void answer(const Request& request) {
    os::confine_self(request.cpu_seconds, request.bytes);
    std::set<std::string> warnings;
    Assimp::DefaultLogger::create(nullptr, Assimp::Logger::NORMAL, 0)
        ->attachStream(new Log(warnings), Assimp::Logger::Warn | Assimp::Logger::Err);
    Assimp::Importer importer;
    importer.SetIOHandler(new GivenFiles(request.files));
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, true);

    Reply reply;
    reply.version = 100 * aiGetVersionMajor() + aiGetVersionMinor();
    try {
        const aiScene* scene = importer.ReadFile(request.files[0].name, 0);
        if (scene == nullptr) reply.complaint = importer.GetErrorString();
        if (scene != nullptr) copy_scene(*scene, reply);
    } catch (const std::exception& error) {
        reply = {};
        reply.complaint = error.what();
    }
    reply.warnings.assign(warnings.begin(), warnings.end());
    send(pack(std::move(reply)));
    std::_Exit(0);
}

}  // namespace
}  // namespace pinhole::assimp

int main(int count, char** /*arguments*/) {
    namespace assimp = pinhole::assimp;
    assimp::send(assimp::greeting);
    const auto request = assimp::unpack<assimp::Request>(count > 1 ? "" : assimp::receive());
    if (request && !request->files.empty()) assimp::answer(*request);
    std::fputs("Pinhole starts this program by itself, to read FBX, Collada, 3DS and glTF 1 models.\n", stderr);
    return 2;
}
