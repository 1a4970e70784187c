// What floats over the picture: messages, the keys, the question where to save, and a pixel's explanation.
#pragma once

#include <array>
#include <string>

#include "state/viewer.hpp"

namespace pinhole::view {

class Sheets {
public:
    void draw(Viewer& viewer);

private:
    void ask_where_to_save(Viewer& viewer);
    void save(Viewer& viewer, bool replace);

    bool was_asking_ = false, file_exists_ = false;
    std::array<char, 4096> path_{};
    std::string failure_;
};

}  // namespace pinhole::view
