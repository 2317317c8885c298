// CUB's collectives, which HIP has as hipcub.
#pragma once
namespace cub {
enum BlockLoadAlgorithm { BLOCK_LOAD_DIRECT, BLOCK_LOAD_STRIPED, BLOCK_LOAD_VECTORIZE, BLOCK_LOAD_TRANSPOSE, BLOCK_LOAD_WARP_TRANSPOSE };
enum BlockStoreAlgorithm { BLOCK_STORE_DIRECT, BLOCK_STORE_STRIPED, BLOCK_STORE_VECTORIZE, BLOCK_STORE_TRANSPOSE, BLOCK_STORE_WARP_TRANSPOSE };
enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };
enum BlockReduceAlgorithm { BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY, BLOCK_REDUCE_RAKING, BLOCK_REDUCE_WARP_REDUCTIONS };

#define __DOCGEN_COLLECTIVE(name)                                          \
    template <class T, int... Shape>                                       \
    struct name {                                                          \
        struct TempStorage {};                                             \
        name();                                                            \
        name(TempStorage&);                                                \
        template <class... Arguments> T Sum(Arguments&&...);               \
        template <class... Arguments> T Reduce(Arguments&&...);            \
        template <class... Arguments> void Load(Arguments&&...);           \
        template <class... Arguments> void Store(Arguments&&...);          \
        template <class... Arguments> void InclusiveScan(Arguments&&...);  \
        template <class... Arguments> void ExclusiveScan(Arguments&&...);  \
        template <class... Arguments> void InclusiveSum(Arguments&&...);   \
        template <class... Arguments> void ExclusiveSum(Arguments&&...);   \
    };
__DOCGEN_COLLECTIVE(BlockLoad)
__DOCGEN_COLLECTIVE(BlockStore)
__DOCGEN_COLLECTIVE(BlockReduce)
__DOCGEN_COLLECTIVE(BlockScan)
__DOCGEN_COLLECTIVE(BlockExchange)
__DOCGEN_COLLECTIVE(WarpReduce)
__DOCGEN_COLLECTIVE(WarpScan)

struct Sum {};
struct Min {};
struct Max {};
template <class Key, class Value> struct KeyValuePair { Key key; Value value; };
}
#ifdef __HIPCC__
namespace hipcub = cub;
#endif
