//! Instructions. All operands, blocks included, are one list of values, so that a pass can walk
//! or replace them without knowing the opcode.

use spvlab_diagnostics::Origin;

use super::{
    AttachmentsId, AttributeList, BlockId, CallSiteId, CallingConvention, ConstId, InstId, MetadataId, Name,
    ParamId, Symbol, TypeId,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Inst(InstId),
    Param(ParamId),
    Const(ConstId),
    Block(BlockId),
}

#[derive(Clone, Copy, Debug)]
pub struct Inst {
    pub op: Opcode,
    pub flags: Flags,
    /// The result's type; void if there is none.
    pub ty: TypeId,
    pub operands: Operands,
    pub name: Name,
    pub origin: Origin,
    /// The `!dbg` attachment.
    pub location: Option<MetadataId>,
    /// All other attachments.
    pub attachments: Option<AttachmentsId>,
}

/// A range of a body's operand pool.
#[derive(Clone, Copy, Debug, Default)]
pub struct Operands {
    pub(crate) start: u32,
    pub(crate) len: u32,
}

/// Each variant's comment lists its operands. A tag of its own is quicker to match than a packed one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Opcode {
    /// `value?`
    Ret,
    /// `target`, or `condition, if_true, if_false`
    Br,
    /// `value, default, (constant, target)*`
    Switch,
    Unreachable,
    /// `value`
    FNeg,
    /// `left, right`
    Binary(BinaryOp),
    /// `value`
    Cast(CastOp),
    /// `left, right`
    ICmp(IntPredicate),
    /// `left, right`
    FCmp(FloatPredicate),
    /// `vector, index`
    ExtractElement,
    /// `vector, element, index`
    InsertElement,
    /// `first, second, mask`
    ShuffleVector,
    /// `aggregate, index+`, the indices as `i32` constants
    ExtractValue,
    /// `aggregate, member, index+`, the indices as `i32` constants
    InsertValue,
    /// `count?`
    Alloca {
        allocated: TypeId,
        align: Option<Align>,
    },
    /// `pointer`
    Load(Access),
    /// `value, pointer`
    Store(Access),
    Fence(Access),
    /// `pointer, expected, new`
    CmpXchg {
        on_failure: Ordering,
        access: Access,
    },
    /// `pointer, value`
    AtomicRmw {
        op: RmwOp,
        access: Access,
    },
    /// `pointer, index*`
    GetElementPtr {
        source: TypeId,
    },
    /// `(value, block)*`
    Phi,
    /// `condition, if_true, if_false`
    Select,
    /// `value`
    Freeze,
    /// `callee, argument*, bundle operand*`
    Call(CallSiteId),
    /// As a call, then `normal, unwind`
    Invoke(CallSiteId),
    /// As a call, then `fallthrough, indirect*`
    CallBr(CallSiteId),
    /// The values and blocks in the order of the text
    Host(HostOp),
}

impl Opcode {
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Ret => "ret",
            Self::Br => "br",
            Self::Switch => "switch",
            Self::Unreachable => "unreachable",
            Self::FNeg => "fneg",
            Self::Binary(op) => op.keyword(),
            Self::Cast(op) => op.keyword(),
            Self::ICmp(_) => "icmp",
            Self::FCmp(_) => "fcmp",
            Self::ExtractElement => "extractelement",
            Self::InsertElement => "insertelement",
            Self::ShuffleVector => "shufflevector",
            Self::ExtractValue => "extractvalue",
            Self::InsertValue => "insertvalue",
            Self::Alloca { .. } => "alloca",
            Self::Load(_) => "load",
            Self::Store(_) => "store",
            Self::Fence(_) => "fence",
            Self::CmpXchg { .. } => "cmpxchg",
            Self::AtomicRmw { .. } => "atomicrmw",
            Self::GetElementPtr { .. } => "getelementptr",
            Self::Phi => "phi",
            Self::Select => "select",
            Self::Freeze => "freeze",
            Self::Call(_) => "call",
            Self::Invoke(_) => "invoke",
            Self::CallBr(_) => "callbr",
            Self::Host(op) => op.keyword(),
        }
    }

    /// The flags that the text may put on this instruction.
    pub fn allowed_flags(self) -> Flags {
        use BinaryOp::*;
        match self {
            Self::Binary(Add | Sub | Mul | Shl) | Self::Cast(CastOp::Trunc) => Flags::NUW | Flags::NSW,
            Self::Binary(UDiv | SDiv | LShr | AShr) => Flags::EXACT,
            Self::Binary(Or) => Flags::DISJOINT,
            Self::Binary(FAdd | FSub | FMul | FDiv | FRem)
            | Self::Cast(CastOp::FpTrunc | CastOp::FpExt | CastOp::SiToFp)
            | Self::FNeg
            | Self::FCmp(_)
            | Self::Phi
            | Self::Select => Flags::FAST,
            Self::Cast(CastOp::ZExt) => Flags::NNEG,
            Self::Cast(CastOp::UiToFp) => Flags::NNEG | Flags::FAST,
            Self::ICmp(_) => Flags::SAMESIGN,
            Self::GetElementPtr { .. } => Flags::INBOUNDS | Flags::NUSW | Flags::NUW,
            Self::Alloca { .. } => Flags::INALLOCA | Flags::SWIFTERROR,
            Self::Load(_) | Self::Store(_) | Self::AtomicRmw { .. } => Flags::VOLATILE,
            Self::CmpXchg { .. } => Flags::WEAK | Flags::VOLATILE,
            Self::Call(_) => Flags::FAST | Flags::TAIL | Flags::MUSTTAIL | Flags::NOTAIL,
            Self::Host(HostOp::LandingPad) => Flags::CLEANUP,
            Self::Host(HostOp::CatchSwitch) => Flags::UNWINDS,
            _ => Flags::empty(),
        }
    }

    #[inline]
    pub fn is_terminator(self) -> bool {
        use HostOp::{CatchRet, CatchSwitch, CleanupRet, IndirectBr, Resume};
        matches!(
            self,
            Self::Ret
                | Self::Br
                | Self::Switch
                | Self::Unreachable
                | Self::Invoke(_)
                | Self::CallBr(_)
                | Self::Host(IndirectBr | Resume | CatchSwitch | CatchRet | CleanupRet)
        )
    }
}

/// Defines an enum whose variants are keywords of the text.
macro_rules! keywords {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $keyword:literal),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name {
            $($variant),*
        }

        impl $name {
            pub const KEYWORDS: &[&str] = &[$($keyword),*];

            pub fn keyword(self) -> &'static str {
                match self {
                    $(Self::$variant => $keyword),*
                }
            }

            #[inline]
            pub fn from_keyword(word: &str) -> Option<Self> {
                match word {
                    $($keyword => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}
pub(crate) use keywords;

keywords!(BinaryOp {
    Add = "add", Sub = "sub", Mul = "mul", UDiv = "udiv", SDiv = "sdiv", URem = "urem", SRem = "srem",
    Shl = "shl", LShr = "lshr", AShr = "ashr", And = "and", Or = "or", Xor = "xor",
    FAdd = "fadd", FSub = "fsub", FMul = "fmul", FDiv = "fdiv", FRem = "frem",
});

keywords!(CastOp {
    Trunc = "trunc", ZExt = "zext", SExt = "sext", FpTrunc = "fptrunc", FpExt = "fpext",
    FpToUi = "fptoui", FpToSi = "fptosi", UiToFp = "uitofp", SiToFp = "sitofp",
    PtrToInt = "ptrtoint", PtrToAddr = "ptrtoaddr", IntToPtr = "inttoptr",
    Bitcast = "bitcast", AddrSpaceCast = "addrspacecast",
});

keywords!(
    /// Instructions for exceptions, variadic functions and computed jumps.
    HostOp {
        IndirectBr = "indirectbr", Resume = "resume", CatchSwitch = "catchswitch", CatchRet = "catchret",
        CleanupRet = "cleanupret", LandingPad = "landingpad", CatchPad = "catchpad",
        CleanupPad = "cleanuppad", VaArg = "va_arg",
    }
);

keywords!(IntPredicate {
    Eq = "eq", Ne = "ne", Ugt = "ugt", Uge = "uge", Ult = "ult", Ule = "ule",
    Sgt = "sgt", Sge = "sge", Slt = "slt", Sle = "sle",
});

keywords!(FloatPredicate {
    False = "false", Oeq = "oeq", Ogt = "ogt", Oge = "oge", Olt = "olt", Ole = "ole", One = "one", Ord = "ord",
    Ueq = "ueq", Ugt = "ugt", Uge = "uge", Ult = "ult", Ule = "ule", Une = "une", Uno = "uno", True = "true",
});

keywords!(RmwOp {
    Xchg = "xchg", Add = "add", Sub = "sub", And = "and", Nand = "nand", Or = "or", Xor = "xor",
    Max = "max", Min = "min", UMax = "umax", UMin = "umin",
    FAdd = "fadd", FSub = "fsub", FMax = "fmax", FMin = "fmin", FMaximum = "fmaximum", FMinimum = "fminimum",
    UIncWrap = "uinc_wrap", UDecWrap = "udec_wrap", USubCond = "usub_cond", USubSat = "usub_sat",
});

keywords!(Ordering {
    Unordered = "unordered", Monotonic = "monotonic", Acquire = "acquire", Release = "release",
    AcqRel = "acq_rel", SeqCst = "seq_cst",
});

/// A power of two, by its exponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Align(pub u8);

impl Align {
    /// The largest power of two that divides `bytes`, which is not zero.
    #[inline]
    pub fn of(bytes: u64) -> Self {
        Self(bytes.trailing_zeros() as u8)
    }

    #[inline]
    pub fn bytes(self) -> u64 {
        1 << self.0
    }
}

/// How memory is touched. `volatile` is one of the [`Flags`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Access {
    pub align: Option<Align>,
    /// Set on atomic accesses.
    pub ordering: Option<Ordering>,
    /// The name in `syncscope("...")`; without one the scope is the whole system.
    pub scope: Option<Symbol>,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u32 {
        const NUW = 1 << 0;
        const NSW = 1 << 1;
        const EXACT = 1 << 2;
        const DISJOINT = 1 << 3;
        const NNEG = 1 << 4;
        const SAMESIGN = 1 << 5;
        const INBOUNDS = 1 << 6;
        const NUSW = 1 << 7;
        const VOLATILE = 1 << 8;
        const WEAK = 1 << 9;
        const NNAN = 1 << 10;
        const NINF = 1 << 11;
        const NSZ = 1 << 12;
        const ARCP = 1 << 13;
        const CONTRACT = 1 << 14;
        const AFN = 1 << 15;
        const REASSOC = 1 << 16;
        const FAST = 0x7f << 10;
        const TAIL = 1 << 17;
        const MUSTTAIL = 1 << 18;
        const NOTAIL = 1 << 19;
        const INALLOCA = 1 << 20;
        const SWIFTERROR = 1 << 21;
        const CLEANUP = 1 << 22;
        /// The last block of a `catchswitch` is where it unwinds to.
        const UNWINDS = 1 << 23;
    }
}

/// What a call says besides its operands. Call sites belong to the module, so that an instruction
/// can be copied to another function as it is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CallSite {
    /// A function type, which need not be the callee's.
    pub signature: TypeId,
    pub convention: CallingConvention,
    pub attributes: AttributeList,
    /// The tag and the number of operands of each operand bundle.
    pub bundles: Box<[(Symbol, u32)]>,
}

impl CallSite {
    /// Splits the operands after the callee into arguments, those of bundles, and target blocks.
    #[inline]
    pub fn split_operands<'v>(
        &self,
        op: Opcode,
        operands: &'v [Value],
    ) -> (&'v [Value], &'v [Value], &'v [Value]) {
        let is_target = |value: &&Value| op.is_terminator() && matches!(value, Value::Block(_));
        let (values, targets) =
            operands.split_at(operands.len() - operands.iter().rev().take_while(is_target).count());
        let bundled: usize = self.bundles.iter().map(|&(_, count)| count as usize).sum();
        let (arguments, bundled) = values.split_at(values.len().saturating_sub(bundled));
        (arguments, bundled, targets)
    }
}
