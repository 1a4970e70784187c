// The scene's objects, nodes and parts: to choose, hide and isolate.
#pragma once

#include <vector>

#include "state/viewer.hpp"

namespace pinhole::view {

class TreePanel {
public:
    /// It takes no more than this share of the window's height that is left.
    void draw(Viewer& viewer, float share_of_height);

private:
    void follow(const Document& document, std::size_t chosen);
    void draw_row(Viewer& viewer, std::size_t number);

    Source source_;
    std::vector<bool> is_unfolded_;
    std::optional<std::size_t> followed_;  ///< The chosen row, once it has been brought into sight.
};

}  // namespace pinhole::view
