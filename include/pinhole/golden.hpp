// Image tests for any test framework: CHECK(pinhole::check_golden(image, "golden/cube.png")). Needs pinhole::io.
#pragma once

#include <filesystem>
#include <iosfwd>
#include <optional>
#include <string>

#include "pinhole/compare.hpp"

namespace pinhole {

struct GoldenOptions {
    Tolerance tolerance{};
    std::filesystem::path out = "failed-images";  ///< Where a failure leaves <name>.actual.png and <name>.diff.png.
    /// Whether to write a golden image that is missing or does not match, and pass.
    /// Left out: whether the environment has PINHOLE_UPDATE_GOLDEN=1.
    std::optional<bool> update{};
};

enum class Verdict { matched, created, updated, missing, different };

/// True when the test passed. Prints as its message.
struct GoldenResult {
    Verdict verdict = Verdict::matched;
    Difference difference{};
    std::string message{};

    explicit operator bool() const { return verdict != Verdict::missing && verdict != Verdict::different; }
};

std::ostream& operator<<(std::ostream& stream, const GoldenResult& result);

/// Compares `image` with the file `golden`. A pass removes the files that an earlier failure of that name left.
/// Throws Error when the golden image is there but cannot be read, or when a write fails.
[[nodiscard]] GoldenResult check_golden(const Image& image, const std::filesystem::path& golden,
                                        const GoldenOptions& options = {});

}  // namespace pinhole
