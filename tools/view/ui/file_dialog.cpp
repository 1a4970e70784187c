#include "ui/file_dialog.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>
#include <utility>

#include "cli/console.hpp"
#include "cli/settings.hpp"
#include "cli/values.hpp"
#include "io/model/extensions.hpp"
#include "state/gallery.hpp"
#include "ui/style.hpp"
#include "ui/widgets.hpp"

namespace pinhole::view {
namespace {

namespace fs = std::filesystem;

bool is_offered(FileRequest::Kind kind, const fs::path& file) {
    constexpr std::array pictures{".png", ".jpg", ".jpeg", ".webp", ".bmp", ".gif", ".tga", ".psd", ".ppm", ".pgm"};
    const std::string extension = cli::extension_of(file.string());
    switch (kind) {
        case FileRequest::Kind::input: return cli::is_scene_file(file) || has_model_extension(file);
        case FileRequest::Kind::picture: return std::ranges::count(pictures, extension) > 0;
        case FileRequest::Kind::panorama: return extension == ".hdr";
        default: return cli::is_scene_file(file);
    }
}

}  // namespace

FileDialog::FileDialog(const FileRequest& request) : kind_(request.kind) {
    std::error_code unknown;
    set_path(fs::absolute(request.start.empty() ? "./" : request.start, unknown).lexically_normal());
}

void FileDialog::set_path(const fs::path& path) {
    path_ = {};
    path.string().copy(path_.data(), path_.size() - 1);
    ++field_number_;
    takes_focus_ = true;
    list_folder();
}

/// As a shell would read it. A bare name lies in the folder that shows.
fs::path FileDialog::typed_path() const {
    std::string typed = path_.data();
    const char* home = std::getenv("HOME");
    if (typed.starts_with("~/") && home != nullptr) typed.replace(0, 1, home);
    return folder_ / typed;
}

void FileDialog::list_folder() {
    file_exists_ = false;
    failure_.clear();
    const fs::path folder = typed_path().parent_path();
    std::error_code unknown;
    if ((path_[0] != '/' && path_[0] != '~' && !folder_.empty()) || folder == folder_) return;
    // While a path is being typed over, the folder that it started from stays.
    if (!folder_.empty() && !fs::is_directory(folder, unknown)) return;
    folder_ = folder;
    entries_.clear();
    for (fs::directory_iterator at(folder, unknown), end; at != end; at.increment(unknown)) {
        const std::string name = at->path().filename().string();
        std::error_code broken;
        const bool is_folder = at->is_directory(broken);
        if (!name.starts_with('.') && (is_folder || is_offered(kind_, name)))
            entries_.push_back(is_folder ? name + '/' : name);
    }
    if (folder != folder.root_path()) entries_.emplace_back("../");
    std::ranges::sort(entries_, {}, [](const std::string& name) {
        return std::tuple(name != "../", !name.ends_with('/'), std::string_view(name));
    });
}

void FileDialog::draw_entries(Messages& messages, float width, float height) {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, palette::well);
    ImGui::BeginChild(ImGui::GetID(folder_.string().c_str()), {width, height}, true);
    std::string clicked;
    const std::string name = typed_path().filename().string();
    ImGuiListClipper in_sight;
    in_sight.Begin(static_cast<int>(entries_.size()));
    while (in_sight.Step()) {
        for (int i = in_sight.DisplayStart; i < in_sight.DisplayEnd; ++i) {
            if (menu_entry(i, cli::printable(entries_[i]), entries_[i] == name)) clicked = entries_[i];
        }
    }
    ImGui::EndChild();
    ImGui::PopStyleColor();
    if (clicked.empty()) return;
    const bool saves = kind_ == FileRequest::Kind::scene_to_save, is_folder = clicked.ends_with('/');
    set_path((folder_ / (saves && is_folder ? clicked + name : clicked)).lexically_normal());
    if (!saves && !is_folder) submit(messages);
}

void FileDialog::draw(Messages& messages, float width, float list_height) {
    const std::string before = path_.data();
    ImGui::PushID(field_number_);
    if (std::exchange(takes_focus_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(width);
    const bool entered = ImGui::InputText("##Path", path_.data(), path_.size(),
                                          ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    ImGui::PopID();
    remember("Path");
    if (before != path_.data()) list_folder();
    draw_entries(messages, width, list_height);

    const bool saves = kind_ == FileRequest::Kind::scene_to_save;
    const bool opens_folder = kind_ == FileRequest::Kind::input && !typed_path().has_filename();
    // Replace is never where Save was, nor what Enter does, so doing either twice destroys nothing.
    if (button(saves ? "Save file" : opens_folder ? "Open folder" : "Open", points(100), true) || entered)
        submit(messages);
    ImGui::SameLine();
    if (button("Cancel", points(90))) messages.stop_asking();
    if (file_exists_) {
        ImGui::SameLine();
        if (button("Replace", points(90))) submit(messages, true);
    }
    if (!file_exists_ && failure_.empty()) return;
    ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + width);
    ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(palette::marker), "%s",
                       file_exists_ ? "That file exists. Replace it, or type another name." : failure_.c_str());
    ImGui::PopTextWrapPos();
}

void FileDialog::submit(Messages& messages, bool replace) {
    if (!messages.file_request) return;
    // What takes the file may ask something else.
    const FileRequest request = *std::exchange(messages.file_request, std::nullopt);
    try {
        fs::path path = typed_path();
        if (kind_ != FileRequest::Kind::input && !path.has_filename()) throw Error("type a name for the file");
        if (kind_ == FileRequest::Kind::scene_to_save) {
            // A scene file is known by its extension.
            if (!cli::is_scene_file(path)) path += ".toml";
            file_exists_ = !replace && is_taken(path);
        } else if (!is_taken(path)) {
            throw Error(path.string() + ": there is no such file");
        }
        if (!file_exists_) return request.take(path);
    } catch (const std::exception& failure) {
        failure_ = cli::printable(cli::cause_of(failure));
    }
    takes_focus_ = true;
    messages.file_request = request;
}

}  // namespace pinhole::view
