// The golden check with its writing left to the caller, as `pinhole check` has to vet each file first.
#pragma once

#include <functional>

#include "pinhole/golden.hpp"

namespace pinhole {

/// What a failure leaves behind.
struct Evidence {
    std::filesystem::path actual, diff;
};

Evidence evidence_for(const std::filesystem::path& golden, const std::filesystem::path& out);

struct FileChanges {
    std::function<void(const Image&, const std::filesystem::path&)> save;
    /// For evidence that no longer holds. The file need not exist.
    std::function<void(const std::filesystem::path&)> discard;
};

GoldenResult judge_golden(const Image& image, const std::filesystem::path& golden, const Evidence& evidence,
                          const GoldenOptions& options, const FileChanges& files);

}  // namespace pinhole
