#pragma once

#include <memory>

#include "geometry/threads.hpp"
#include "simd/float_mode.hpp"

namespace pinhole {

/// Made by the first thread to ask. Others that ask meanwhile help with its parallel loops.
template <class T>
class Lazy {
public:
    template <class Make>
    const T& get(const Make& make) {
        once_.run([&] {
            const StandardFloatMode mode;
            value_ = std::make_unique<T>(make());
        });
        return *value_;
    }

private:
    Once once_;
    std::unique_ptr<const T> value_;
};

}  // namespace pinhole
