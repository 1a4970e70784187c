#pragma once

#include <nlohmann/json.hpp>

#include "console.hpp"

namespace pinhole::cli {

/// On one line, in ASCII, so that no name can steer a terminal. Bytes that are not UTF-8 become U+FFFD.
inline void print_json(const nlohmann::ordered_json& json) {
    print_result(json.dump(-1, ' ', true, nlohmann::ordered_json::error_handler_t::replace) + '\n');
}

}  // namespace pinhole::cli
