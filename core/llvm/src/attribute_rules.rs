//! The attributes that LLVM knows: what each takes, and where it may stand.

/// What follows an attribute's keyword.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    None,
    /// `align 4` or `dereferenceable(4)`
    Int,
    /// `byval(i32)`; old text leaves it to the parameter's pointee.
    Type,
    /// Text in parentheses.
    Text,
    OptionalText,
}

/// What an attribute can describe. A plural takes in vectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Function,
    Value,
    Integer,
    Integers,
    Floats,
    Pointer,
    FunctionOrPointer,
    FunctionOrPointers,
    FunctionOrValue,
}

#[derive(Clone, Copy, Debug)]
pub struct Rule {
    pub argument: Argument,
    pub subject: Subject,
}

#[rustfmt::skip]
pub fn rule(name: &str) -> Option<Rule> {
    let (argument, subject) = match name {
        "noundef" | "immarg" | "returned" | "inreg" | "swiftself" | "swiftasync"
            => (Argument::None, Subject::Value),
        "nocapture" | "noalias" | "nonnull" | "nest" | "swifterror" | "allocptr" | "writable"
        | "dead_on_unwind" => (Argument::None, Subject::Pointer),
        "readnone" | "readonly" | "writeonly" | "nofree" => (Argument::None, Subject::FunctionOrPointer),
        "dereferenceable" | "dereferenceable_or_null" => (Argument::Int, Subject::Pointer),
        "alignstack" => (Argument::Int, Subject::FunctionOrValue),
        "byval" | "byref" | "sret" | "inalloca" | "elementtype" => (Argument::Type, Subject::Pointer),
        "preallocated" => (Argument::Type, Subject::FunctionOrPointer),
        "captures" | "initializes" => (Argument::Text, Subject::Pointer),
        "dead_on_return" => (Argument::OptionalText, Subject::Pointer),
        "range" => (Argument::Text, Subject::Integers),
        "nofpclass" => (Argument::Text, Subject::Floats),
        "memory" | "allockind" | "allocsize" | "vscale_range" | "denormal_fpenv"
            => (Argument::Text, Subject::Function),
        "uwtable" => (Argument::OptionalText, Subject::Function),
        "nounwind" | "convergent" | "norecurse" | "willreturn" | "mustprogress" | "nosync" | "nocallback"
        | "speculatable" | "noinline" | "optnone" | "alwaysinline" | "inlinehint" | "nocreateundeforpoison"
        | "argmemonly" | "inaccessiblememonly" | "inaccessiblemem_or_argmemonly" | "builtin" | "cold"
        | "coro_elide_safe" | "coro_only_destroy_when_complete" | "disable_sanitizer_instrumentation"
        | "fn_ret_thunk_extern" | "hot" | "hybrid_patchable" | "jumptable" | "minsize" | "naked"
        | "nobuiltin" | "nocf_check" | "nodivergencesource" | "noduplicate" | "noimplicitfloat" | "nomerge"
        | "nonlazybind" | "noprofile" | "noredzone" | "noreturn" | "nosanitize_bounds"
        | "nosanitize_coverage" | "null_pointer_is_valid" | "optdebug" | "optforfuzzing" | "optsize"
        | "presplitcoroutine" | "returns_twice" | "safestack" | "sanitize_address" | "sanitize_alloc_token"
        | "sanitize_hwaddress" | "sanitize_memory" | "sanitize_memtag" | "sanitize_numerical_stability"
        | "sanitize_realtime" | "sanitize_realtime_blocking" | "sanitize_thread" | "sanitize_type"
        | "shadowcallstack" | "skipprofile" | "speculative_load_hardening" | "ssp" | "sspreq" | "sspstrong"
        | "strictfp" | "flatten" | "noipa" | "nooutline" => (Argument::None, Subject::Function),
        "zeroext" | "signext" | "noext" | "allocalign" => (Argument::None, Subject::Integer),
        "align" => (Argument::Int, Subject::FunctionOrPointers),
        _ => return None,
    };
    Some(Rule { argument, subject })
}
