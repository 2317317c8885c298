/// @file
/// @brief Multiplies a row by a column with the installed library.
#include <refk/gemm/gemm.hpp>
#include <refk/runtime/context.hpp>

int main() {
    float row[] = {1, 2}, column[] = {3, 4}, product = 0;
    const refk::Tensor a({{1, 2}, refk::DataType::F32}, row), b({{2, 1}, refk::DataType::F32}, column);
    refk::Tensor result({{1, 1}, refk::DataType::F32}, &product);
    refk::Context context(2);
    return refk::gemm(context, a, b, nullptr, result).ok() && product == 11 ? 0 : 1;
}
