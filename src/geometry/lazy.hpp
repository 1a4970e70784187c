#pragma once

#include <tbb/collaborative_call_once.h>

#include <memory>

#include "simd/float_mode.hpp"

namespace pinhole {

/// Made by the first thread to ask. Others that ask meanwhile help with its parallel loops.
template <class T>
class Lazy {
public:
    template <class Make>
    const T& get(const Make& make) {
        tbb::collaborative_call_once(once_, [&] {
            const StandardFloatMode mode;
            value_ = std::make_unique<T>(make());
        });
        return *value_;
    }

private:
    tbb::collaborative_once_flag once_;
    std::unique_ptr<const T> value_;
};

}  // namespace pinhole
