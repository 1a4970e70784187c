// The model file being read, and the files that it may refer to.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "io/model/folders.hpp"
#include "pinhole/io.hpp"

namespace pinhole::model {

/// The file name in a URI, by which glTF, Collada and 3MF refer to files.
std::string from_uri(std::string_view uri);

class Source {
public:
    Source(std::filesystem::path path, const LoadOptions& options, LoadReport& report);

    const std::filesystem::path& path() const { return path_; }
    const LoadOptions& options() const { return options_; }
    LoadReport& report() { return report_; }

    /// Declares a file that the model names, whether or not it will be read, so that no command writes over it. Call it
    /// for every name, as soon as it is known. It does not throw.
    void mention(std::string_view reference, const std::filesystem::path& from = {});
    /// Throws if the caller wants the model whole, and a file that was mentioned is missing.
    void check_mentions() const;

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
    std::optional<std::filesystem::path> search(std::string spelling, const std::filesystem::path& start);
    std::optional<std::filesystem::path> in_any_case(const std::filesystem::path& wanted);
    std::optional<std::filesystem::path> allowed(const std::filesystem::path& path) const;

    std::filesystem::path path_, folder_, root_;
    const LoadOptions& options_;
    LoadReport& report_;
    std::shared_ptr<FolderCache> folders_;
    std::map<std::pair<std::string, std::string>, std::optional<std::filesystem::path>> found_;  ///< By name and start.
    std::optional<std::string> first_missing_;
};

}  // namespace pinhole::model
