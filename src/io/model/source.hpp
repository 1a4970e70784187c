// The model file being read, and the files that it may refer to.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "pinhole/io.hpp"

namespace pinhole::model {

/// Equal for names that differ only in case, or in whether their accents are saved as UTF-8 or Latin-1.
std::u32string folded(std::string_view name);

/// The file name in a URI, by which glTF, Collada and 3MF refer to files.
std::string from_uri(std::string_view uri);

class Source {
public:
    Source(std::filesystem::path path, const LoadOptions& options, LoadReport& report);

    const std::filesystem::path& path() const { return path_; }
    const LoadOptions& options() const { return options_; }
    LoadReport& report() { return report_; }

    /// The file that `reference` names, seen from the folder `from` (left out: the model's), and adds it to the report.
    /// It is always a regular file inside the model's folder or the asset root, with links resolved.
    std::optional<std::filesystem::path> find(std::string_view reference, const std::filesystem::path& from = {});

    /// "cannot find `kind` `name`", with where it may be and how to widen that.
    std::string not_found(std::string_view kind, std::string_view name) const;
    /// Notes that the model is drawn without something, or throws if the caller wants it whole.
    void go_without(std::string_view cause);

    /// Throws Error as "file: cause".
    [[noreturn]] void fail(std::string_view cause) const;
    void check_triangle_limit(std::size_t triangles) const;

private:
    std::optional<std::filesystem::path> look_up(const std::filesystem::path& wanted);
    std::optional<std::filesystem::path> allowed(const std::filesystem::path& path) const;
    std::filesystem::path in_any_case(const std::filesystem::path& folder, const std::filesystem::path& name);

    std::filesystem::path path_, folder_, root_;
    const LoadOptions& options_;
    LoadReport& report_;
    std::map<std::filesystem::path, std::map<std::u32string, std::string>> listings_;
};

}  // namespace pinhole::model
