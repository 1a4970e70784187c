// Neighbouring triangles share most of their corners. So each batch is first welded alone, on any core and in its
// cache, and only what is left goes through the one table of the whole model.
#include "io/model/weld.hpp"

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <chrono>
#include <exception>
#include <span>

#include "geometry/big_arrays.hpp"
#include "simd/float_mode.hpp"

namespace pinhole::model {
namespace {

std::uint64_t bits(float x) { return std::bit_cast<std::uint32_t>(x); }

/// By bits, so that a NaN is the same as itself and cannot fill the table.
bool same(const Vec3f& a, const Vec3f& b) {
    return ((bits(a.x) ^ bits(b.x)) | (bits(a.y) ^ bits(b.y)) | (bits(a.z) ^ bits(b.z))) == 0;
}

/// Numbers distinct places from 0, with an open-addressed hash table.
class Places {
public:
    void restart(std::size_t expected) {
        places_.clear();
        reserve_big(places_, expected + expected / 8);
        slots_.clear();
        resize_big(slots_, 3 * expected + 16);
    }

    /// Replaces `numbers` by the number of each point.
    void number(std::span<const Vec3f> points, std::vector<std::uint32_t>& numbers) {
        numbers.resize(points.size());
        for (std::size_t i = 0; i < points.size(); ++i) numbers[i] = hash_of(points[i]);
        // A table too large for the cache is asked for each slot, and then its place, well ahead.
        constexpr std::size_t lead = 32;
        const bool from_memory = slots_.size() > 1 << 16;
        for (std::size_t i = 0; i < points.size(); ++i) {
            if (from_memory && i + lead < points.size()) __builtin_prefetch(&slots_[home_of(numbers[i + lead])]);
            if (from_memory && i + lead / 2 < points.size()) prefetch_place(numbers[i + lead / 2]);
            numbers[i] = number_of(points[i], numbers[i]);
        }
    }

    std::vector<Vec3f>& places() { return places_; }

private:
    struct Slot {
        std::uint32_t hash, number_plus_1;
    };

    std::uint32_t hash_of(const Vec3f& point) const {
        std::uint64_t mixed = ((bits(point.x) << 32 | bits(point.y)) ^ seed_) * 0x9e3779b97f4a7c15;
        mixed = (mixed ^ (mixed >> 32) ^ bits(point.z)) * 0xd6e8feb86659fd93;
        return mixed >> 32;
    }

    std::size_t home_of(std::uint32_t hash) const { return hash * slots_.size() >> 32; }
    std::size_t after(std::size_t slot) const { return slot + 1 == slots_.size() ? 0 : slot + 1; }

    void prefetch_place(std::uint32_t hash) const {
        const Slot& likely = slots_[home_of(hash)];
        __builtin_prefetch(places_.data() + (std::max(likely.number_plus_1, 1U) - 1));
    }

    std::uint32_t number_of(const Vec3f& point, std::uint32_t hash) {
        std::size_t at = home_of(hash);
        for (; slots_[at].number_plus_1 != 0; at = after(at)) {
            const std::uint32_t number = slots_[at].number_plus_1 - 1;
            if (slots_[at].hash == hash && same(places_[number], point)) return number;
        }
        places_.push_back(point);
        slots_[at] = {hash, static_cast<std::uint32_t>(places_.size())};
        if (2 * places_.size() > slots_.size()) grow();
        return places_.size() - 1;
    }

    [[gnu::noinline]] void grow() {
        const std::vector<Slot> old = std::move(slots_);
        slots_ = {};
        resize_big(slots_, std::min<std::size_t>(2 * old.size(), UINT32_MAX));
        for (const Slot& slot : old) {
            if (slot.number_plus_1 == 0) continue;
            std::size_t at = home_of(slot.hash);
            while (slots_[at].number_plus_1 != 0) at = after(at);
            slots_[at] = slot;
        }
    }

    std::vector<Vec3f> places_;
    std::vector<Slot> slots_;
    /// No file can be made to collide. The numbers do not depend on it.
    std::uint64_t seed_ = std::chrono::steady_clock::now().time_since_epoch().count();
};

struct Batch {
    std::size_t number = 0;
    std::vector<Vec3f> corners;
    Places places;
    std::vector<std::uint32_t> indices;  ///< Into its own places.
    std::exception_ptr failure;          ///< Thrown in the batch's turn, so that the first in the file is reported.

    bool is_welded = false;

    /// In a shuffled file a batch's corners are nearly all different. Then only one in a while is tried.
    void read_and_weld(const ReadBatch& read_batch, std::atomic<bool>& pays) {
        const StandardFloatMode mode;
        try {
            read_batch(number, corners);
            for (Vec3f& c : corners) c = {c.x + 0.0F, c.y + 0.0F, c.z + 0.0F};  // -0 is the same place as 0.
            is_welded = pays || number % 16 == 0;
            if (!is_welded) return;
            places.restart(corners.size());
            places.number(corners, indices);
            pays = 4 * places.places().size() < 3 * corners.size();
        } catch (...) {
            failure = std::current_exception();
        }
    }
};

}  // namespace

MeshData weld(std::size_t triangles, std::size_t batches, const ReadBatch& read_batch) {
    MeshData data;
    reserve_big(data.indices, 3 * triangles);
    Places all;
    all.restart(triangles / 2 + triangles / 16);  // A closed surface has half as many vertices as triangles.
    std::vector<std::uint32_t> numbers;

    // Batches finish in order, so when one starts, the one that used its memory last is done.
    std::vector<Batch> ring(std::min<std::size_t>(2 * tbb::this_task_arena::max_concurrency(), 8));
    std::size_t started = 0;
    std::atomic<bool> welding_batches_pays = true;
    const auto start = [&](tbb::flow_control& control) {
        Batch* batch = &ring[started % ring.size()];
        if (started == batches) control.stop();
        batch->number = started++;
        return batch;
    };
    const auto read = [&](Batch* batch) {
        batch->read_and_weld(read_batch, welding_batches_pays);
        return batch;
    };
    const auto merge = [&](Batch* batch) {
        if (batch->failure) std::rethrow_exception(batch->failure);
        if (batch->is_welded) {
            all.number(batch->places.places(), numbers);
            for (std::uint32_t& index : batch->indices) index = numbers[index];
        } else {
            all.number(batch->corners, batch->indices);
        }
        data.indices.insert(data.indices.end(), batch->indices.begin(), batch->indices.end());
    };
    tbb::parallel_pipeline(ring.size(), tbb::make_filter<void, Batch*>(tbb::filter_mode::serial_in_order, start) &
                                            tbb::make_filter<Batch*, Batch*>(tbb::filter_mode::parallel, read) &
                                            tbb::make_filter<Batch*, void>(tbb::filter_mode::serial_in_order, merge));
    data.positions = std::move(all.places());
    return data;
}

}  // namespace pinhole::model
