// What follows the keyword of a map in an MTL file: options, and the name of a picture.
#pragma once

#include <string_view>

#include "io/model/draft.hpp"
#include "io/model/text.hpp"

namespace pinhole::model {

struct MapStatement {
    std::string_view name;  ///< Empty where the line names no file.
    UvTransform uv_transform{};
    Wrap wrap = Wrap::repeat;
    float bump_scale = 1;
};

MapStatement read_map_statement(Scanner& line);

}  // namespace pinhole::model
