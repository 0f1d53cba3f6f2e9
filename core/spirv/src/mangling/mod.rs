//! Itanium names as clang mangles them: the one demangler for builtins, link errors and hovers.
//!
//! Clang counts an address space with its `const` and `volatile` as one substitution, which
//! general demanglers get wrong.

mod reader;

use std::fmt;

pub use reader::demangle;

/// A parameter's type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    /// A type that the language has built in, by its C spelling.
    Builtin(&'static str),
    /// A class, enumeration or opaque type, with its scopes and template arguments spelt out.
    Named(String),
    Vector(u32, Box<Type>),
    Array(u64, Box<Type>),
    Pointer(Box<Type>),
    Reference(Box<Type>),
    /// Qualifiers such as `const __global`, and what they qualify.
    Qualified(String, Box<Type>),
}

impl Type {
    /// The type without its outer qualifiers.
    pub fn unqualified(&self) -> &Type {
        match self {
            Self::Qualified(_, inner) => inner.unqualified(),
            _ => self,
        }
    }

    /// What remains behind pointers, vectors and qualifiers.
    pub fn innermost(&self) -> &Type {
        self.inner().map_or(self, Type::innermost)
    }

    pub fn is_unsigned(&self) -> bool {
        matches!(self.innermost(), Self::Builtin(name) if name.starts_with("unsigned") || *name == "bool")
    }

    fn inner(&self) -> Option<&Type> {
        match self {
            Self::Builtin(_) | Self::Named(_) => None,
            Self::Vector(_, inner)
            | Self::Array(_, inner)
            | Self::Pointer(inner)
            | Self::Reference(inner)
            | Self::Qualified(_, inner) => Some(inner),
        }
    }

    fn weight(&self) -> usize {
        match self {
            Self::Named(name) => 1 + name.len() / 16,
            _ => 1 + self.inner().map_or(0, Type::weight),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Builtin(name) => f.write_str(name),
            Self::Named(name) => f.write_str(name),
            Self::Vector(len, element) => write!(f, "{}{len}", element.to_string().replace("unsigned ", "u")),
            Self::Array(len, element) => write!(f, "{element}[{len}]"),
            Self::Pointer(pointee) => write!(f, "{pointee}*"),
            Self::Reference(referent) => write!(f, "{referent}&"),
            Self::Qualified(qualifiers, inner) if matches!(**inner, Self::Pointer(_)) => {
                write!(f, "{inner} {qualifiers}")
            }
            Self::Qualified(qualifiers, inner) => write!(f, "{qualifiers} {inner}"),
        }
    }
}

/// As much of a function's name as could be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Demangled {
    /// The name with its scopes, without its own template arguments.
    pub name: String,
    pub template_arguments: Vec<Type>,
    /// The parameters up to the first one that could not be read.
    pub params: Vec<Type>,
    /// Whether the whole symbol was read.
    pub complete: bool,
}

/// The declaration that `symbol` stands for, such as `vload4(unsigned long, const __global float*)`.
pub fn signature(symbol: &str) -> Option<String> {
    let Demangled { mut name, template_arguments, params, complete } = demangle(symbol)?;
    if !template_arguments.is_empty() {
        name += &format!("<{}>", list(&template_arguments));
    }
    Some(match params.as_slice() {
        [] if complete => name,
        [] => format!("{name}(…)"),
        [Type::Builtin("void")] => format!("{name}()"),
        _ => format!("{name}({}{})", list(&params), if complete { "" } else { ", …" }),
    })
}

fn list(types: &[Type]) -> String {
    types.iter().map(Type::to_string).collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIGNATURES: &[(&str, &str)] = &[
        ("_Z6vload4mPU3AS1Kf", "vload4(unsigned long, const __global float*)"),
        ("_Z1fPU3AS1KfS0_Dv4_fS1_", "f(const __global float*, const __global float*, float4, float4)"),
        ("_Z12atomic_storePU3AS4VU7_Atomicii", "atomic_store(volatile __generic _Atomic int*, int)"),
        ("_Z4copyPU3AS3Dv4_jPU3AS1KS_9ocl_event", "copy(__local uint4*, const __global uint4*, ocl_event)"),
        ("_Z5twiceIDv2_jET_S1_", "twice<uint2>(uint2)"),
        ("_ZN2ns3BoxIiEC2ERKS1_", "ns::Box<int>::Box(const ns::Box<int>&)"),
        ("_Z7barrierv", "barrier()"),
        ("_Z3sinf?", "sin(float, …)"),
        ("_ZN2ns5countE", "ns::count"),
    ];

    #[test]
    fn spells_signatures() {
        for (symbol, expected) in SIGNATURES {
            assert_eq!(signature(symbol).as_deref(), Some(*expected));
        }
        assert_eq!(signature("printf"), None);
    }

    #[test]
    fn spliced_names_stay_small() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let [head, tail] = [(); 2].map(|()| SIGNATURES[random.usize(..SIGNATURES.len())].0);
            let symbol = head[..random.usize(..head.len())].to_owned() + &tail[random.usize(..tail.len())..];
            assert!(signature(&symbol).is_none_or(|text| text.len() < 1000), "{symbol}");
        }
        assert!(!demangle(&format!("_Z1f{}i", "P".repeat(100_000))).unwrap().complete);
    }
}
