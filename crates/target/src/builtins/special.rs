//! The builtins whose signature does not say all: type-generic ones, and those with constraints on their operands.

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
}

/// Where one variant stands for several builtins, [`Builtin::stem`](super::Builtin::stem) tells them apart.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum SpecialBuiltin {
    VaStart,
    C23VaStart,
    VaEnd,
    VaCopy,
    /// `va_arg_pack` and `va_arg_pack_len`.
    VaArgPack,
    NextArg,

    ConstantP,
    ClassifyType,
    /// `expect` and `expect_with_probability`.
    Expect,
    /// `object_size` and `dynamic_object_size`.
    ObjectSize,
    Line,
    Column,
    File,
    Function,

    /// `add_overflow` and its kin, whose third operand points to the result.
    Overflow(Arithmetic),
    /// `add_overflow_p` and its kin, whose third operand gives only a type.
    OverflowPredicate(Arithmetic),
    /// `clzg` and `ctzg`: an unsigned operand, and perhaps the result for zero.
    CountZeros,
    /// `popcountg` and `parityg`.
    CountUnsigned,
    /// `clrsbg` and `ffsg`.
    CountSigned,
    /// The `stdc_` builtins that give an `unsigned int`.
    StdcCount,
    StdcHasSingleBit,
    /// `stdc_bit_floor` and `stdc_bit_ceil`, which give their operand's type.
    StdcRound,
    StdcRotate,

    /// `isnan`, `signbit` and their kin, which take one operand of any real floating type.
    FloatTest,
    /// `isgreater` and its kin.
    FloatComparison,
    Fpclassify,
    Complex,
    Tgmath,
    AssocBarrier,
    Shuffle,
    Shufflevector,

    /// `__atomic_load`, which like the next three passes its values through pointers.
    AtomicLoad,
    AtomicStore,
    AtomicExchange,
    AtomicCompareExchange,
    AtomicLoadN,
    AtomicStoreN,
    AtomicExchangeN,
    AtomicCompareExchangeN,
    /// `__atomic_fetch_OP` and `__atomic_OP_fetch`.
    AtomicModify,
    /// `__atomic_always_lock_free` and `__atomic_is_lock_free`.
    AtomicLockFree,
    /// `__sync_fetch_and_OP`, `__sync_OP_and_fetch` and `__sync_lock_test_and_set`.
    SyncModify,
    SyncBoolCompareAndSwap,
    SyncValCompareAndSwap,
    SyncLockRelease,

    Alloca,
    /// `alloca_with_align` and `alloca_with_align_and_max`.
    AllocaWithAlign,
    Unreachable,
    Trap,
    AssumeAligned,
    Prefetch,
    /// `frame_address` and `return_address`.
    FrameAddress,
    Longjmp,
    /// `cpu_is` and `cpu_supports`.
    CpuTest,
    CallWithStaticChain,
    ClearPadding,
    SpeculationSafeValue,
    CountedByRef,

    /// clang's `__c11_atomic_…`, which take a pointer to an atomic type.
    C11Atomic,
    /// Its result has the type of its first operand, as with `elementwise_max` and `align_up`.
    LikeFirstOperand,
    /// `reduce_add` and its kin, which give a vector's element type.
    Reduce,
    NontemporalLoad,
    VectorElements,
    /// Apple's `CFSTR`, which is an address constant.
    ConstantString,
}
