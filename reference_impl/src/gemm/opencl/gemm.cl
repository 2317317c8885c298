/// @file
/// @brief The OpenCL kernels of a GEMM.
///
/// Each work item computes 4 by 4 results. All matrices are contiguous. The program is built once for each element
/// type, with `STORE_HALF` defined for F16, which is converted on loading and storing and so needs no extension.

#ifdef STORE_HALF
/// How the operands and the result are stored.
typedef half Stored;
/// Reads element @p index as a float.
#define LOAD(matrix, index) vload_half(index, matrix)
/// Writes element @p index, rounded to the nearest half.
#define STORE(matrix, index, value) vstore_half_rte(value, index, matrix)
#else
/// How the operands and the result are stored.
typedef float Stored;
/// Reads element @p index.
#define LOAD(matrix, index) ((matrix)[index])
/// Writes element @p index.
#define STORE(matrix, index, value) ((matrix)[index] = (value))
#endif

/// Reads four elements that lie @p step apart. Past the first @p available it repeats the last one, whose products
/// are never stored.
float4 load_four(__global const Stored* matrix, long first, long step, long available) {
    const long last = available - 1;
    return (float4)(LOAD(matrix, first), LOAD(matrix, first + min(1L, last) * step),
                    LOAD(matrix, first + min(2L, last) * step), LOAD(matrix, first + min(3L, last) * step));
}

/// Adds the outer product of a column of A and a row of B to a row-major tile.
float16 add_outer_product(float16 sums, float4 a, float4 b) {
    return sums + (float16)(a.s0 * b, a.s1 * b, a.s2 * b, a.s3 * b);
}

/// Scales the work item's tile, adds C, and stores the part that lies inside the @p m by @p n result.
///
/// A @p beta of 0 means that there is no C. A @p c_step of 0 repeats one row of it.
void finish_tile(float16 sums, __global const Stored* c, __global Stored* dst, long m, long n, long c_step, float alpha,
                 float beta) {
    float tile[16];
    vstore16(alpha * sums, 0, tile);
    for (int index = 0; index < 16; ++index) {
        const long row = 4 * get_global_id(1) + index / 4;
        const long column = 4 * get_global_id(0) + index % 4;
        if (row < m && column < n) {
            const float addend = beta == 0.0f ? 0.0f : beta * LOAD(c, row * c_step + column);
            STORE(dst, row * n + column, tile[index] + addend);
        }
    }
}

/// Packs the rows of A, or the columns of B, into panels of four, so that a tile reads one `float4` at each step.
/// @param matrix     The operand.
/// @param panels     For each four lines, @p k vectors.
/// @param lines      The number of rows of A, or of columns of B.
/// @param k          The length of each line.
/// @param line_step  Elements from one line to the next.
/// @param depth_step Elements from one place in a line to the next.
__kernel void pack_panels(__global const Stored* matrix, __global float4* panels, long lines, long k, long line_step,
                          long depth_step) {
    const long depth = get_global_id(0);
    const long panel = get_global_id(1);
    if (depth < k && 4 * panel < lines) {
        panels[panel * k + depth] =
            load_four(matrix, 4 * panel * line_step + depth * depth_step, line_step, lines - 4 * panel);
    }
}

/// Multiplies operands that are not packed.
__kernel void gemm_native(__global const Stored* a, __global const Stored* b, __global const Stored* c,
                          __global Stored* dst, long m, long n, long k, long c_step, float alpha, float beta) {
    const long row = 4 * get_global_id(1);
    const long column = 4 * get_global_id(0);
    if (row < m && column < n) {
        float16 sums = 0.0f;
        for (long depth = 0; depth < k; ++depth) {
            sums = add_outer_product(sums, load_four(a, row * k + depth, k, m - row),
                                     load_four(b, depth * n + column, 1, n - column));
        }
        finish_tile(sums, c, dst, m, n, c_step, alpha, beta);
    }
}

/// Multiplies A as it is by the panels of B.
__kernel void gemm_reshaped_rhs_only(__global const Stored* a, __global const float4* b, __global const Stored* c,
                                     __global Stored* dst, long m, long n, long k, long c_step, float alpha,
                                     float beta) {
    const long row = 4 * get_global_id(1);
    const long b_panel = get_global_id(0);
    if (row < m && 4 * b_panel < n) {
        float16 sums = 0.0f;
        for (long depth = 0; depth < k; ++depth) {
            sums = add_outer_product(sums, load_four(a, row * k + depth, k, m - row), b[b_panel * k + depth]);
        }
        finish_tile(sums, c, dst, m, n, c_step, alpha, beta);
    }
}

/// Multiplies the panels of A by the panels of B.
__kernel void gemm_reshaped(__global const float4* a, __global const float4* b, __global const Stored* c,
                            __global Stored* dst, long m, long n, long k, long c_step, float alpha, float beta) {
    const long a_panel = get_global_id(1);
    const long b_panel = get_global_id(0);
    if (4 * a_panel < m && 4 * b_panel < n) {
        float16 sums = 0.0f;
        for (long depth = 0; depth < k; ++depth) {
            sums = add_outer_product(sums, a[a_panel * k + depth], b[b_panel * k + depth]);
        }
        finish_tile(sums, c, dst, m, n, c_step, alpha, beta);
    }
}
