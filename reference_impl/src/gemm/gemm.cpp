/// @file
/// @brief The part of a GEMM that is the same on every back end.
#include "refk/gemm/gemm.hpp"

#include "gemm/backend.hpp"
#include "refk/profiling/api_usage.hpp"
#include "refk/profiling/events.hpp"
#include "refk/runtime/context.hpp"

namespace refk {
namespace {

Shape result_shape(const TensorInfo& a, const TensorInfo& b) {
    Shape shape = a.shape();
    shape.back() = b.shape()[1];
    return shape;
}

Status validate_addend(const TensorInfo& c, const TensorInfo& result) {
    REFK_RETURN_IF_ERROR(c.validate("C"));
    REFK_REQUIRE(c.type() == result.type(), TypeMismatch, "C is ", c.type(), " but the product is ", result.type());
    Shape common;
    REFK_REQUIRE(broadcast_shapes(c.shape(), result.shape(), common).ok() && common == result.shape(), ShapeMismatch,
                 "C has the shape ", to_string(c.shape()), ", which does not broadcast to the product's ",
                 to_string(result.shape()));
    return {};
}

}  // namespace

Gemm::Gemm(Context& context) : context_(context) {}

Gemm::~Gemm() = default;

Status Gemm::validate(const TensorInfo& a, const TensorInfo& b, const TensorInfo* c, const TensorInfo& dst) {
    REFK_RETURN_IF_ERROR(a.validate("A"));
    REFK_RETURN_IF_ERROR(b.validate("B"));
    REFK_REQUIRE(is_float(a.type()) && a.type() == b.type(), TypeMismatch,
                 "A and B must both be F32 or both be F16, not ", a.type(), " and ", b.type());
    REFK_REQUIRE(a.rank() >= 1, ShapeMismatch, "A must be a vector, a matrix or a batch, not a scalar");
    REFK_REQUIRE(b.rank() == 2, ShapeMismatch, "B must be a matrix, but has the shape ", to_string(b.shape()));
    REFK_REQUIRE(a.shape().back() == b.shape()[0], ShapeMismatch, "cannot multiply ", to_string(a.shape()), " by ",
                 to_string(b.shape()), ": A has ", a.shape().back(), " columns but B has ", b.shape()[0], " rows");
    const TensorInfo result(result_shape(a, b), a.type());
    REFK_RETURN_IF_ERROR(result.validate("the product"));
    if (c) {
        REFK_RETURN_IF_ERROR(validate_addend(*c, result));
    }
    return dst.validate_destination(result.shape(), result.type());
}

Status Gemm::configure(const TensorInfo& a, const TensorInfo& b, const TensorInfo* c, TensorInfo& dst,
                       const GemmOptions& options) {
    REFK_LOG_API_USAGE("refk.gemm");
    REFK_RETURN_IF_ERROR(validate(a, b, c, dst));
    const TensorInfo result = dst.is_unset() ? TensorInfo(result_shape(a, b), a.type()) : dst;
    const std::int64_t n = b.shape()[1];
    auto plan = std::make_unique<GemmPlan>(GemmPlan{.a = a,
                                                    .b = b,
                                                    .c = c ? *c : TensorInfo(),
                                                    .dst = result,
                                                    .m = n > 0 ? result.element_count() / n : 0,
                                                    .n = n,
                                                    .k = b.shape()[0],
                                                    .options = options});
    plan->options.method = choose_gemm_method(a, b, options);

    std::unique_ptr<GemmBackend> backend;
    REFK_RETURN_IF_ERROR(options.backend == Backend::Cpu ? make_cpu_gemm(context_, *plan, backend)
                                                         : make_opencl_gemm(context_, *plan, backend));
    backend_ = std::move(backend);
    plan_ = std::move(plan);
    // packed_b_ is kept, so that the next prepare() finds it in the weights manager if the layout is the same.
    prepared_id_ = 0;
    dst = result;
    return {};
}

Status Gemm::prepare(const Tensor& b) {
    REFK_REQUIRE(plan_, NotConfigured, "the GEMM is not configured");
    REFK_RETURN_IF_ERROR(b.validate_against(plan_->b, "B"));
    if (!plan_->options.constant_b || (prepared_id_ != 0 && prepared_id_ == b.id())) {
        return {};
    }
    if (const std::string layout = backend_->b_layout(); layout.empty()) {
        packed_b_ = nullptr;
    } else {
        const auto pack = [&](PackedWeights& packed) { return backend_->pack_b(b, packed); };
        REFK_RETURN_IF_ERROR(context_.weights().acquire(b, layout, pack, packed_b_));
    }
    prepared_id_ = b.id();
    return {};
}

Status Gemm::validate_tensors(const Tensor& a, const Tensor& b, const Tensor* c, const Tensor& dst) const {
    REFK_RETURN_IF_ERROR(a.validate_against(plan_->a, "A"));
    REFK_RETURN_IF_ERROR(dst.validate_against(plan_->dst, "the destination"));
    REFK_REQUIRE(!dst.overlaps(a) && !dst.overlaps(b), InvalidArgument, "the destination overlaps A or B");
    REFK_REQUIRE((c == nullptr) == plan_->c.is_unset(), InvalidArgument, "the GEMM was configured ",
                 c ? "without" : "with", " C");
    if (c) {
        REFK_RETURN_IF_ERROR(c->validate_against(plan_->c, "C"));
        REFK_REQUIRE(dst.can_be_written_from(*c), InvalidArgument, "the destination overlaps C without being C");
    }
    return {};
}

Status Gemm::run(const Tensor& a, const Tensor& b, const Tensor* c, const Tensor& dst) {
    REFK_RETURN_IF_ERROR(prepare(b));
    REFK_RETURN_IF_ERROR(validate_tensors(a, b, c, dst));
    if (plan_->m == 0) {
        return {};
    }
    PackedWeights packed_b;
    if (plan_->options.constant_b) {
        packed_b = packed_b_;
    } else if (!backend_->b_layout().empty()) {
        REFK_RETURN_IF_ERROR(backend_->pack_b(b, packed_b));
    }
    TensorPack tensors;
    tensors.set(Slot::Lhs, a).set(Slot::Rhs, b).set(Slot::Dst, dst);
    if (plan_->adds_c()) {
        tensors.set(Slot::Addend, *c);
    }
    return backend_->multiply(tensors, packed_b);
}

GemmMethod Gemm::method() const noexcept {
    return plan_ ? plan_->options.method : GemmMethod::Auto;
}

Status gemm(Context& context, const Tensor& a, const Tensor& b, const Tensor* c, Tensor& dst,
            const GemmOptions& options) {
    REFK_PROFILE_EVENT("gemm");
    Gemm function(context);
    TensorInfo info = dst.info();
    REFK_RETURN_IF_ERROR(function.configure(a.info(), b.info(), c ? &c->info() : nullptr, info, options));
    if (dst.info().is_unset()) {
        dst = Tensor(info);
        REFK_RETURN_IF_ERROR(dst.allocate());
    }
    return function.run(a, b, c, dst);
}

}  // namespace refk
