// OBJ's material libraries.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "io/model/draft.hpp"
#include "io/model/text.hpp"

namespace pinhole::model {

class MaterialLibraries {
public:
    MaterialLibraries(Source& source, Draft& draft) : source_(source), draft_(draft) {}

    /// Loads the files that an `mtllib` line names, and declares their pictures to the source.
    void open(std::string_view names);
    /// Where none of those was found, tries the model's own name: the two are often renamed together.
    void open_namesake();
    /// Makes the draft's surfaces.
    void read();
    /// The number of the surface that a `usemtl` line names, or 0.
    std::size_t surface_named(std::string_view name);

private:
    bool open_one(std::string_view name);

    Source& source_;
    Draft& draft_;
    std::set<std::string_view> lines_read_;
    std::set<std::filesystem::path> files_read_;
    std::map<std::string, std::size_t, std::less<>> by_name_;
    std::map<std::u32string, std::size_t> by_folded_name_;
    std::vector<Text> texts_;
    std::vector<std::string_view> missing_;
};

}  // namespace pinhole::model
