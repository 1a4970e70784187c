// OBJ's material libraries.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "io/model/draft.hpp"

namespace pinhole::model {

class MaterialLibraries {
public:
    MaterialLibraries(Source& source, Draft& draft) : source_(source), draft_(draft) {}

    /// Reads the files that an `mtllib` line names into the draft's surfaces.
    void read(std::string_view names);
    /// The number of the surface that a `usemtl` line names, or 0.
    std::size_t surface_named(std::string_view name);

private:
    bool read_one(std::string_view name);

    Source& source_;
    Draft& draft_;
    std::set<std::string_view> lines_read_;
    std::set<std::filesystem::path> files_read_;
    std::map<std::string, std::size_t, std::less<>> by_name_;
    std::map<std::u32string, std::size_t> by_folded_name_;
    bool library_missing_ = false;
};

}  // namespace pinhole::model
