// Finds pinhole-assimp, and has it read a model. assimp may crash, spin or allocate without end on a damaged file.
#include "pinhole/helper.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <system_error>

#include "io/model/assimp/import.hpp"
#include "io/model/text.hpp"
#include "system/process.hpp"

namespace pinhole {
namespace {

namespace fs = std::filesystem;

// Set before `main`, by pinhole/helper.hpp as the host program includes it.
std::atomic<const char*> built_helper = nullptr, installed_header = nullptr;

/// No folder is searched that the user, the program's own place or its build did not name.
std::vector<fs::path> helper_places() {
    const char* named = std::getenv("PINHOLE_ASSIMP_HELPER");
    if (named != nullptr && *named != '\0') return {named};
    std::vector<fs::path> places;
    const fs::path own = os::own_program().parent_path();
    if (!own.empty()) places.push_back(own / "pinhole-assimp");
    if (const char* built = built_helper) places.emplace_back(built);
    if (const char* header = installed_header; header != nullptr && fs::path(header).is_absolute()) {
        places.push_back(fs::path(header).parent_path() / PINHOLE_HELPER_FROM_HEADERS);
    }
    if (!own.empty()) places.push_back(own / PINHOLE_HELPER_FROM_PROGRAMS);
    return places;
}

fs::path find_helper(const model::Source& source) {
    std::string tried;
    for (const fs::path& place : helper_places()) {
        if (std::error_code problem; fs::is_regular_file(place, problem)) return place;
        tried += (tried.empty() ? " at " : " or ") + place.lexically_normal().string();
    }
    source.fail(
        fmt::format("this format is read by the helper program pinhole-assimp, which is not found{}; keep it "
                    "beside the program, or set PINHOLE_ASSIMP_HELPER to its path",
                    tried));
}

bool holds(std::string_view text, std::string_view words) { return text.find(words) != std::string_view::npos; }

std::string explain(std::string_view complaint, const assimp::Request& request) {
    if (holds(complaint, "No suitable reader")) {
        return fmt::format("this is not a sound {} file", fs::path(request.files[0].name).extension().string());
    }
    if (holds(complaint, "bad_alloc") || holds(complaint, "bad_array")) {
        return "the file asks for far more memory than its size accounts for, so it is likely damaged";
    }
    return "the file is damaged or cut short: " + model::printable(complaint, 300);
}

/// Some damage assimp only logs, and then goes on without the faces in question.
void check_warnings(const assimp::Reply& reply, const model::Source& source) {
    for (const std::string& text : reply.warnings) {
        if (holds(text, "out-of-range indices") || holds(text, "index overflow")) {
            source.fail("a face has an index that is out of range");
        }
        if (holds(text, "vertices was not compatible")) source.fail("a mesh ends in the middle of a triangle or line");
        if (holds(text, "Chunk overflow")) source.fail("the file is cut short");
    }
}

}  // namespace

bool helper::is_at(const char* path) { return built_helper.exchange(path) == nullptr; }
bool helper::is_installed_with(const char* header) { return installed_header.exchange(header) == nullptr; }

assimp::Reply model::ask_assimp(std::vector<assimp::File> files, const Source& source) {
    // Generous for a sound file, even a well compressed one.
    std::uint64_t size = 0;
    for (const assimp::File& file : files) size += file.bytes.size();
    const assimp::Request outline{{{files[0].name, ""}}, 4 + size / 100'000, (std::uint64_t{256} << 20) + 1000 * size};

    const fs::path helper = find_helper(source);
    os::Outcome outcome;
    try {
        outcome = os::run_program(helper, pack(assimp::Request{std::move(files), outline.cpu_seconds, outline.bytes}));
    } catch (const std::system_error& error) {
        source.fail(
            fmt::format("cannot start {}, which reads this format: {}", helper.string(), error.code().message()));
    }
    // It greets before it reads, so that one that cannot run is not taken for one that crashed on the file.
    if (!outcome.output.starts_with(assimp::greeting)) {
        source.fail(
            fmt::format("{} does not run, or is of another version of Pinhole; run it to see which", helper.string()));
    }
    auto reply = assimp::unpack<assimp::Reply>(std::string_view(outcome.output).substr(assimp::greeting.size()));
    if (!reply && outcome.out_of_time) {
        source.fail(
            fmt::format("assimp did not finish within the limit of {} s for a file of this size, so it is "
                        "likely damaged",
                        outline.cpu_seconds));
    }
    if (!reply) source.fail("assimp could not read it: the file is damaged, or " + nested_too_deep());
    check_warnings(*reply, source);
    if (!reply->complaint.empty()) source.fail(explain(reply->complaint, outline));
    return std::move(*reply);
}

}  // namespace pinhole
