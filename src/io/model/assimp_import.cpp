#include "io/model/draft.hpp"

namespace pinhole::model {

Draft read_with_assimp(Source& source, const std::string& extension) {
    source.fail("this build does not read " + extension + " files: it has no assimp");
}

}  // namespace pinhole::model
