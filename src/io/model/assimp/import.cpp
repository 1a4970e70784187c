#include "io/model/assimp/import.hpp"

#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <fmt/core.h>

#include <assimp/DefaultLogger.hpp>
#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>

#include "io/files.hpp"
#include "io/model/assimp/child.hpp"
#include "io/model/text.hpp"

namespace pinhole::model {
namespace {

constexpr auto nowhere = std::string_view::npos;

/// assimp never touches the disk, so no reference in a model can lead it out of the model's folder.
class BundleSystem : public Assimp::IOSystem {
public:
    explicit BundleSystem(const Bundle& bundle) : files_(bundle.files) {}

    bool Exists(const char* name) const override { return find(name) != nullptr; }
    char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { delete stream; }

    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        const std::string* bytes = find(name);
        if (bytes == nullptr) return nullptr;
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes->data()), bytes->size());
    }

private:
    const std::string* find(const char* name) const {
        const auto found = files_.find(name);
        return found == files_.end() ? nullptr : &found->second;
    }

    const std::map<std::string, std::string>& files_;
};

/// Some damage assimp only logs, and then goes on without the faces in question.
class DamageLog : public Assimp::LogStream {
public:
    explicit DamageLog(std::string& damage) : damage_(damage) {}

    void write(const char* message) override {
        const std::string_view text = message;
        if (text.find("out-of-range indices") != nowhere || text.find("index overflow") != nowhere) {
            damage_ = "a face has an index that is out of range";
        }
        if (text.find("vertices was not compatible") != nowhere)
            damage_ = "a mesh ends in the middle of a triangle or line";
        if (text.find("Chunk overflow") != nowhere) damage_ = "the file is cut short";
    }

private:
    std::string& damage_;
};

std::string explain(std::string_view complaint, const Bundle& bundle) {
    if (complaint.find("No suitable reader") != nowhere)
        return fmt::format("this is not a sound {} file", bundle.extension);
    if (complaint.find("bad_alloc") != nowhere || complaint.find("bad_array") != nowhere) {
        return "the file asks for far more memory than its size accounts for, so it is likely damaged";
    }
    return "the file is damaged or cut short: " + printable(complaint, 300);
}

/// Runs in the child, which owns assimp's global logger and never has to clean up.
Draft import_bundle(const Bundle& bundle, Assimp::Importer& importer, std::string& damage) {
    Assimp::DefaultLogger::create(nullptr, Assimp::Logger::NORMAL, 0)
        ->attachStream(new DamageLog(damage), Assimp::Logger::Warn | Assimp::Logger::Err);
    importer.SetIOHandler(new BundleSystem(bundle));
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
    const aiScene* scene = importer.ReadFile(bundle.main_name(), 0);
    if (!damage.empty()) throw Error(damage);
    if (scene == nullptr) throw Error(explain(importer.GetErrorString(), bundle));
    return convert_scene(*scene, bundle);
}

struct Reply {
    std::string failure;
    Draft draft;

    void pass(Channel& channel) {
        channel.pass(failure);
        for (Piece& piece : channel.sized(draft.pieces)) {
            MeshData& data = piece.data;
            const auto pass_each = [&](auto&... members) { (channel.pass(members), ...); };
            pass_each(piece.surface, data.topology, data.origin, data.positions, data.colors, data.normals, data.uvs,
                      data.indices, data.face_sizes);
        }
        for (Picture& picture : channel.sized(draft.pictures)) {
            channel.pass(picture.name);
            channel.pass(picture.bytes);
        }
        channel.pass(draft.instances);
        channel.pass(draft.surfaces);
        channel.pass(draft.up);
    }
};

/// assimp reads no UTF-16, and stumbles on a space before an element's first number.
std::string tidy_collada(std::string bytes, const Source& source) {
    std::string text = Text(source.path().string(), std::move(bytes)).content;
    std::size_t kept = 0;
    for (const char c : text) {
        if (!is_space(c) || (kept > 0 && text[kept - 1] != '>')) text[kept++] = c;
    }
    text.resize(kept);
    return text;
}

/// Generous for a sound file, even a well compressed one.
Allowance allowance_for(const Bundle& bundle) {
    std::size_t size = 0;
    for (const auto& file : bundle.files) size += file.second.size();
    return {.cpu_seconds = 4 + size / 100'000, .bytes = (std::size_t{256} << 20) + 1000 * size};
}

}  // namespace

Draft read_with_assimp(Source& source, const std::string& extension) {
    Bundle bundle{.extension = extension};
    std::string bytes = read_file(source.path());
    if (extension == ".gltf" || extension == ".glb") bundle.extension = bytes.starts_with("glTF") ? ".glb" : ".gltf";
    bundle.files[bundle.main_name()] = extension == ".dae" ? tidy_collada(std::move(bytes), source) : std::move(bytes);
    if (extension == ".gltf" || extension == ".glb") prepare_gltf(bundle, source);

    Reply reply;
    const auto send = [&](Channel& channel) {
        std::string damage;
        try {
            reply.draft = import_bundle(bundle, *new Assimp::Importer, damage);
        } catch (const Error& error) {
            reply.failure = error.what();
        } catch (const std::exception& error) {
            reply.failure = explain(error.what(), bundle);
        }
        reply.pass(channel);
    };
    const Allowance allowance = allowance_for(bundle);
    switch (run_in_child(allowance, send, [&](Channel& channel) { reply.pass(channel); })) {
        case Ending::done: break;
        case Ending::crashed: source.fail("assimp could not read it: the file is damaged, or " + nested_too_deep());
        case Ending::out_of_time:
            source.fail(
                fmt::format("assimp did not finish within the limit of {} s for a file of this size, so it is "
                            "likely damaged",
                            allowance.cpu_seconds));
        case Ending::not_started: source.fail("cannot start the process that reads this format");
    }
    if (!reply.failure.empty()) source.fail(reply.failure);
    return std::move(reply.draft);
}

}  // namespace pinhole::model
