#include "io/model/3mf/package.hpp"

#include <fmt/format.h>
#include <isa-l/igzip_lib.h>
#include <tbb/parallel_pipeline.h>
#include <zip.h>

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "io/files.hpp"
#include "io/model/text.hpp"
#include "simd/float_mode.hpp"

namespace pinhole::model::three_mf {
namespace {

/// Meshes shrink to a fifth or a tenth. An archive made to exhaust memory shrinks to a thousandth.
constexpr std::uint64_t most_growth = 200, free_bytes = 64 << 20;
constexpr std::size_t block_size = 1 << 18;

/// One file of the archive, a block at a time. ISA-L inflates it, at three times the speed of libzip's zlib.
class Unpacker {
public:
    Unpacker(zip_t* archive, const zip_stat_t& entry)
        : entry_(entry),
          inflater_(entry.comp_method == ZIP_CM_DEFLATE ? std::make_unique<inflate_state>() : nullptr),
          file_(zip_fopen_index(archive, entry.index, inflater_ ? ZIP_FL_COMPRESSED : 0), zip_fclose) {
        if (entry.encryption_method != ZIP_EM_NONE) throw Error("it is encrypted");
        if (!file_) throw Error(fmt::format("it cannot be unpacked: {}", zip_strerror(archive)));
        if (!inflater_) return;
        isal_inflate_init(inflater_.get());
        inflater_->crc_flag = ISAL_GZIP_NO_HDR;
        packed_.resize(std::min<std::size_t>(entry.comp_size + 1, block_size / 4));
    }

    /// Returns how much of the block it has filled, which is 0 at the end.
    std::size_t fill(std::span<char> block) {
        const std::size_t size = inflater_ ? inflate(block) : read(block.data(), block.size());
        unpacked_ += size;
        const bool whole = unpacked_ == entry_.size && (!inflater_ || inflater_->crc == entry_.crc);
        if (unpacked_ > entry_.size || (size == 0 && !whole)) fail();
        return size;
    }

private:
    [[noreturn]] static void fail() { throw Error("the archive is damaged"); }

    std::size_t read(void* bytes, std::size_t size) {
        const zip_int64_t done = zip_fread(file_.get(), bytes, size);
        if (done < 0) fail();
        return done;
    }

    std::size_t inflate(std::span<char> block) {
        inflate_state& state = *inflater_;
        state.next_out = reinterpret_cast<std::uint8_t*>(block.data());
        state.avail_out = block.size();
        while (state.avail_out > 0 && state.block_state != ISAL_BLOCK_FINISH) {
            if (state.avail_in == 0) {
                state.next_in = packed_.data();
                state.avail_in = read(packed_.data(), packed_.size());
            }
            const auto before = std::pair(state.avail_in, state.avail_out);
            if (isal_inflate(&state) != ISAL_DECOMP_OK) fail();
            if (before == std::pair(state.avail_in, state.avail_out)) break;
        }
        return block.size() - state.avail_out;
    }

    zip_stat_t entry_;
    std::unique_ptr<inflate_state> inflater_;
    std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file_;
    std::vector<std::uint8_t> packed_;
    std::uint64_t unpacked_ = 0;
};

/// One thread unpacks the next blocks while another takes this one.
void pass_blocks(Unpacker& unpacker, std::size_t size, const std::function<void(std::string_view)>& take) {
    std::array<std::vector<char>, 4> ring;
    std::size_t started = 0;
    const auto next_block = [&] {
        std::vector<char>& block = ring[started++ % ring.size()];
        block.resize(std::min(size + 1, block_size));
        return std::string_view(block.data(), unpacker.fill(block));
    };
    if (size < ring.size() * block_size) {
        for (std::string_view block = next_block(); !block.empty(); block = next_block()) take(block);
        return;
    }
    const auto first = [&](tbb::flow_control& control) {
        const std::string_view block = next_block();
        if (block.empty()) control.stop();
        return block;
    };
    const auto second = [&](std::string_view block) {
        const StandardFloatMode mode;
        take(block);
    };
    constexpr auto in_order = tbb::filter_mode::serial_in_order;
    tbb::parallel_pipeline(ring.size(), tbb::make_filter<void, std::string_view>(in_order, first) &
                                            tbb::make_filter<std::string_view, void>(in_order, second));
}

}  // namespace

Package::Package(const Source& source)
    : source_(source),
      archive_(zip_open(source.path().string().c_str(), ZIP_RDONLY, nullptr), zip_discard),
      bytes_allowed_(free_bytes + most_growth * InputFile(source.path()).size()) {
    if (!archive_) source.fail("this is not a zip archive, as a 3MF is, or it is cut short");
    for (zip_int64_t entry = 0; entry < zip_get_num_entries(archive_.get(), 0); ++entry) {
        if (const char* name = zip_get_name(archive_.get(), entry, ZIP_FL_ENC_RAW)) entries_[key_of(name)] = entry;
    }
}

std::u32string Package::key_of(std::string_view part) {
    std::string name = from_uri(part);
    std::ranges::replace(name, '\\', '/');
    return folded(std::string_view(name).substr(name.starts_with("./") ? 2 : name.starts_with('/') ? 1 : 0));
}

std::uint64_t Package::entry_of(std::string_view part) const {
    const auto entry = entries_.find(key_of(part));
    if (entry == entries_.end()) source_.fail(fmt::format("the archive has no part \"{}\"", printable(part)));
    return entry->second;
}

void Package::unpack(std::uint64_t entry, const std::function<void(std::string_view)>& take) {
    zip_stat_t stat{};
    zip_stat_index(archive_.get(), entry, 0, &stat);
    if (stat.size > bytes_allowed_) {
        throw Error(fmt::format("it unpacks to more than the limit of {} times the archive's size", most_growth));
    }
    bytes_allowed_ -= stat.size;
    Unpacker unpacker(archive_.get(), stat);
    pass_blocks(unpacker, stat.size, take);
}

std::string Package::read(std::string_view part) {
    const std::uint64_t entry = entry_of(part);
    std::string bytes;
    try {
        unpack(entry, [&](std::string_view block) { bytes += block; });
    } catch (const Error& error) {
        source_.fail(fmt::format("{}: {}", printable(part), error.what()));
    }
    return bytes;
}

void Package::read_xml(std::string_view part, const Visit& visit) {
    const std::uint64_t entry = entry_of(part);
    XmlReader reader(visit);
    try {
        unpack(entry, [&](std::string_view block) { reader.feed(block); });
        reader.finish();
    } catch (const Error& error) {
        source_.fail(fmt::format("{}:{}: {}", printable(part), reader.line(), error.what()));
    }
}

}  // namespace pinhole::model::three_mf
