// What floats over the picture: errors and warnings, the keys, and questions.
#pragma once

#include <optional>

#include "state/viewer.hpp"
#include "ui/file_dialog.hpp"

namespace pinhole::view {

class Sheets {
public:
    void draw(Viewer& viewer);

private:
    std::optional<FileDialog> file_dialog_;
};

}  // namespace pinhole::view
