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

/// What an attribute can describe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Function,
    Value,
    Integer,
    Float,
    Pointer,
    FunctionOrPointer,
    FunctionOrValue,
}

#[derive(Clone, Copy, Debug)]
pub struct Rule {
    pub argument: Argument,
    pub subject: Subject,
}

const RULES: &[(Argument, Subject, &str)] = &[
    (Argument::None, Subject::Value, "noundef immarg returned inreg swiftself swiftasync"),
    (Argument::None, Subject::Integer, "zeroext signext noext allocalign"),
    (
        Argument::None,
        Subject::Pointer,
        "nocapture noalias nonnull nest swifterror allocptr writable dead_on_unwind",
    ),
    (Argument::None, Subject::FunctionOrPointer, "readnone readonly writeonly nofree"),
    (Argument::Int, Subject::FunctionOrPointer, "align"),
    (Argument::Int, Subject::Pointer, "dereferenceable dereferenceable_or_null"),
    (Argument::Int, Subject::FunctionOrValue, "alignstack"),
    (Argument::Type, Subject::Pointer, "byval byref sret inalloca elementtype"),
    (Argument::Type, Subject::FunctionOrPointer, "preallocated"),
    (Argument::Text, Subject::Pointer, "captures initializes"),
    (Argument::OptionalText, Subject::Pointer, "dead_on_return"),
    (Argument::Text, Subject::Integer, "range"),
    (Argument::Text, Subject::Float, "nofpclass"),
    (Argument::Text, Subject::Function, "memory allockind allocsize vscale_range denormal_fpenv"),
    (Argument::OptionalText, Subject::Function, "uwtable"),
    (
        Argument::None,
        Subject::Function,
        "nounwind convergent norecurse willreturn mustprogress nosync nocallback speculatable noinline \
         optnone alwaysinline inlinehint nocreateundeforpoison argmemonly inaccessiblememonly \
         inaccessiblemem_or_argmemonly builtin cold coro_elide_safe coro_only_destroy_when_complete \
         disable_sanitizer_instrumentation fn_ret_thunk_extern hot hybrid_patchable jumptable minsize naked \
         nobuiltin nocf_check nodivergencesource noduplicate noimplicitfloat nomerge nonlazybind noprofile \
         noredzone noreturn nosanitize_bounds nosanitize_coverage null_pointer_is_valid optdebug \
         optforfuzzing optsize presplitcoroutine returns_twice safestack sanitize_address \
         sanitize_alloc_token sanitize_hwaddress sanitize_memory sanitize_memtag \
         sanitize_numerical_stability sanitize_realtime sanitize_realtime_blocking sanitize_thread \
         sanitize_type shadowcallstack skipprofile speculative_load_hardening ssp sspreq sspstrong strictfp",
    ),
];

/// A search through all names, so callers keep the answer.
pub fn rule(name: &str) -> Option<Rule> {
    let &(argument, subject, _) = RULES
        .iter()
        .find(|rule| rule.2.as_bytes().split(|&byte| byte == b' ').any(|known| known == name.as_bytes()))?;
    Some(Rule { argument, subject })
}
