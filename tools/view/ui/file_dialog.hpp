// Asks for a file: a path to type, and the folder's entries to click.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "state/messages.hpp"

namespace pinhole::view {

class FileDialog {
public:
    explicit FileDialog(const FileRequest& request);
    /// Into the current window. It closes the request once that is answered.
    void draw(Messages& messages, float width, float list_height);

private:
    void set_path(const std::filesystem::path& path);
    std::filesystem::path typed_path() const;
    void list_folder();
    void draw_entries(Messages& messages, float width, float height);
    void submit(Messages& messages, bool replace = false);

    FileRequest::Kind kind_;
    std::array<char, 4096> path_{};
    std::filesystem::path folder_;
    std::vector<std::string> entries_;  ///< Folders come first, and end with a slash.
    int field_number_ = 0;              ///< A field that is being typed in ignores new text, so each gets a new field.
    bool takes_focus_ = true, file_exists_ = false;
    std::string failure_;
};

}  // namespace pinhole::view
