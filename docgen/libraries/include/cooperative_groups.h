// CUDA's cooperative groups.
#pragma once
namespace cooperative_groups {
struct thread_group {
    void sync() const;
    unsigned size() const, num_threads() const, thread_rank() const;
};
struct thread_block : thread_group {};
struct grid_group : thread_group {};
template <unsigned Size, class Parent = void>
struct thread_block_tile : thread_group {
    unsigned meta_group_size() const, meta_group_rank() const;
    template <class T> T shfl(T, int) const;
    template <class T> T shfl_up(T, int) const;
    template <class T> T shfl_down(T, int) const;
    template <class T> T shfl_xor(T, int) const;
};
thread_block this_thread_block();
grid_group this_grid();
template <unsigned Size> thread_block_tile<Size> tiled_partition(const thread_group&);
void sync(const thread_group&);
template <class T> struct plus {};
template <class T> struct less {};
template <class T> struct greater {};
template <class T, class Operation> T reduce(const thread_group&, T, Operation);
}
