// IPS4o, the in-place parallel super scalar samplesort of Axtmann, Witt, Ferizovic and Sanders.
// Its reusable sorters are the fastest way to call it: they allocate once, in `prepare`.
#include "pbench.h"

#include "packed_keys.h"

#include <ips4o.hpp>

#include <memory>
#include <new>

namespace {

template <typename Key> struct packed_pair {
    std::conditional_t<sizeof(Key) == 4, uint32_t, uint64_t> value;
    Key key;
};

template <typename Key> bool operator<(const packed_pair<Key> &a, const packed_pair<Key> &b) {
    return a.key < b.key;
}

struct any_sorter {
    virtual ~any_sorter() = default;
    virtual void sort(const pbench_sort *problem, void *items) = 0;
};

template <typename Item, typename Sorter> class typed_sorter : public any_sorter {
    Sorter sorter;

  public:
    explicit typed_sorter(Sorter made) : sorter(std::move(made)) {
    }

    void sort(const pbench_sort *problem, void *items) override {
        sorter(static_cast<Item *>(items), static_cast<Item *>(items) + problem->count);
    }
};

template <typename Item, typename Sorter> any_sorter *wrap(Sorter sorter) {
    return new typed_sorter<Item, Sorter>(std::move(sorter));
}

// As ips4o::parallel::sort() does, it leaves inputs that are too small to share to one thread.
template <typename Item> any_sorter *sorter_of_items(const pbench_job *job) {
    Item *first = static_cast<Item *>(job->sort->keys);
    const int threads = ips4o::Config<>::numThreadsFor(first, first + job->sort->count,
                                                       static_cast<int>(job->threads));
    return threads > 1 ? wrap<Item>(ips4o::parallel::make_sorter<Item *>(threads))
                       : wrap<Item>(ips4o::make_sorter<Item *>());
}

// pbench's values are the keys' positions, so sorting each key packed above its value is stable.
template <typename Key> class stable_sorter : public any_sorter {
    uint32_t threads;
    std::unique_ptr<void, decltype(&free)> room;
    std::unique_ptr<any_sorter> sorter;

  public:
    explicit stable_sorter(const pbench_job *job)
        : threads(job->threads), room(packed_room(job->sort->count, sizeof(Key)), free),
          sorter(sorter_of_items<packed_key<Key>>(job)) {
        if (!room)
            throw std::bad_alloc();
    }

    void sort(const pbench_sort *problem, void *keys) override {
        const size_t count = problem->count;
        const packed_pairs<Key> pairs = {static_cast<Key *>(keys), problem->values};
        auto *packed = static_cast<packed_key<Key> *>(room.get());
        const size_t parts = std::clamp<size_t>(count / 32768, 1, threads);
#pragma omp parallel for num_threads(threads) if (parts > 1)
        for (size_t i = 0; i < parts; i++)
            pairs.pack_into(packed + count * i / parts, count * i / parts, count * (i + 1) / parts);
        sorter->sort(problem, packed);
#pragma omp parallel for num_threads(threads) if (parts > 1)
        for (size_t i = 0; i < parts; i++)
            pairs.unpack_from(packed + count * i / parts, count * i / parts,
                              count * (i + 1) / parts);
    }
};

template <typename Key> any_sorter *sorter_for(const pbench_job *job) {
    if (job->sort->stable)
        return new stable_sorter<Key>(job);
    return job->sort->pairs ? sorter_of_items<packed_pair<Key>>(job) : sorter_of_items<Key>(job);
}

size_t memory(const pbench_job *job) {
    return job->sort->stable ? 2 * job->sort->count * job->sort->key_bytes : 0;
}

pbench_status prepare(pbench_job *job) {
    if (job->sort->specials & (PBENCH_HAS_NAN | PBENCH_HAS_NEGATIVE_ZERO))
        return pbench_skip(job, "ips4o compares with <, which does not order NaN or -0");
    using maker = any_sorter *(*)(const pbench_job *);
    static const maker by_type[] = {sorter_for<uint32_t>, sorter_for<int32_t>, sorter_for<float>,
                                    sorter_for<uint64_t>, sorter_for<int64_t>, sorter_for<double>};
    try {
        job->state = by_type[job->sort->type](job);
    } catch (const std::bad_alloc &) {
        return pbench_skip(job, "out of memory");
    }
    job->tier = "scalar";
    return PBENCH_OK;
}

pbench_status run(pbench_job *job) {
    static_cast<any_sorter *>(job->state)->sort(job->sort, job->sort->keys);
    return PBENCH_OK;
}

void release(pbench_job *job) {
    delete static_cast<any_sorter *>(job->state);
}

// The headers have no version number.
const char *library() {
    return "IPS4o";
}

constexpr pbench_impl row(pbench_backend backend) {
    pbench_impl impl{};
    impl.name = "ips4o";
    impl.family = "sort";
    impl.summary = "in-place parallel super scalar samplesort";
    impl.backend = backend;
    impl.flags = PBENCH_PACKED_PAIRS | PBENCH_STABLE_IF_ASKED;
    impl.memory = memory;
    impl.prepare = prepare;
    impl.run = run;
    impl.release = release;
    return impl;
}

constexpr pbench_impl impls[] = {row(PBENCH_SEQ), row(PBENCH_OMP)};

} // namespace

PBENCH_PLUGIN(impls, library);
