//! Itanium names as clang mangles them: the one demangler for builtins, link errors and hovers.
//!
//! Clang counts an address space with its `const` and `volatile` as one substitution, which
//! general demanglers get wrong.

use std::fmt;

/// Deeper types are not read. Real signatures nest less than ten deep.
const MAX_DEPTH: usize = 48;
/// Substitutions can double a type at each step, so the total is bounded too.
const MAX_COPIED_NODES: usize = 4096;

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

/// `None` if `symbol` is not mangled, or not even its name can be read.
pub fn demangle(symbol: &str) -> Option<Demangled> {
    let rest = symbol.strip_prefix("_Z")?;
    let mut reader = Reader { rest, substitutions: Vec::new(), template: Vec::new(), depth: 0, copied: 0 };
    let (name, mut complete) = reader.function_name()?;
    if !reader.template.is_empty() {
        complete &= reader.ty().is_some();
    }
    let mut params = Vec::new();
    while complete && !reader.rest.is_empty() && !reader.rest.starts_with('.') {
        match reader.ty() {
            Some(param) => params.push(param),
            None => complete = false,
        }
    }
    Some(Demangled { name, template_arguments: reader.template, params, complete })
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

#[rustfmt::skip]
const BUILTIN_TYPES: &[(&str, &str)] = &[
    ("f", "float"), ("i", "int"), ("j", "unsigned int"), ("v", "void"), ("b", "bool"), ("c", "char"),
    ("a", "signed char"), ("h", "unsigned char"), ("s", "short"), ("t", "unsigned short"), ("l", "long"),
    ("m", "unsigned long"), ("x", "long long"), ("y", "unsigned long long"), ("n", "__int128"),
    ("o", "unsigned __int128"), ("d", "double"), ("e", "long double"), ("w", "wchar_t"), ("z", "..."),
    ("Dh", "half"), ("DF16_", "_Float16"), ("DF16b", "__bf16"), ("Dn", "nullptr_t"),
];

#[rustfmt::skip]
const OPERATORS: &[(&str, &str)] = &[
    ("cl", "()"), ("ix", "[]"), ("aS", "="), ("pl", "+"), ("mi", "-"), ("ml", "*"), ("dv", "/"), ("rm", "%"),
    ("pL", "+="), ("mI", "-="), ("mL", "*="), ("dV", "/="), ("eq", "=="), ("ne", "!="), ("lt", "<"),
    ("gt", ">"), ("le", "<="), ("ge", ">="), ("ls", "<<"), ("rs", ">>"), ("pp", "++"), ("mm", "--"),
    ("de", "*"), ("pt", "->"), ("ng", "-"), ("nt", "!"), ("an", "&"), ("or", "|"), ("eo", "^"),
];

struct Reader<'a> {
    rest: &'a str,
    substitutions: Vec<Type>,
    /// The function's own template arguments, which `T_` refers to.
    template: Vec<Type>,
    depth: usize,
    copied: usize,
}

impl<'a> Reader<'a> {
    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn eat_one_of(&mut self, table: &[(&str, &'static str)]) -> Option<&'static str> {
        table.iter().find(|(code, _)| self.eat(code)).map(|&(_, meaning)| meaning)
    }

    fn number(&mut self) -> Option<u64> {
        let (digits, rest) = self.rest.split_at(self.rest.bytes().take_while(u8::is_ascii_digit).count());
        self.rest = rest;
        digits.parse().ok()
    }

    // source-name ::= length identifier
    fn source_name(&mut self) -> Option<&'a str> {
        let len = usize::try_from(self.number()?).ok()?;
        let (name, rest) = self.rest.split_at_checked(len)?;
        self.rest = rest;
        Some(name)
    }

    /// The name, and whether its template arguments could be read.
    fn function_name(&mut self) -> Option<(String, bool)> {
        if self.eat("N") {
            let (name, arguments) = self.nested_name()?;
            self.template = arguments;
            return Some((name, true));
        }
        self.eat("L");
        let scope = if self.eat("St") { "std::" } else { "" };
        let name = format!("{scope}{}", self.unqualified_name("")?);
        if !self.rest.starts_with('I') {
            return Some((name, true));
        }
        self.substitutions.push(Type::Named(name.clone()));
        let complete = self.template_arguments().map(|arguments| self.template = arguments).is_some();
        Some((name, complete))
    }

    // unqualified-name ::= source-name | constructor | destructor | operator
    fn unqualified_name(&mut self, class: &str) -> Option<String> {
        if let Some(tilde) = self.eat_one_of(&[("C1", ""), ("C2", ""), ("D0", "~"), ("D1", "~"), ("D2", "~")])
        {
            return Some(format!("{tilde}{class}"));
        }
        if let Some(operator) = self.eat_one_of(OPERATORS) {
            return Some(format!("operator{operator}"));
        }
        self.source_name().map(str::to_owned)
    }

    // nested-name ::= N qualifiers (substitution | unqualified-name | template-args)+ E
    /// The name, and the template arguments of its last part. All its prefixes become substitutions.
    fn nested_name(&mut self) -> Option<(String, Vec<Type>)> {
        self.qualifiers()?;
        let (mut path, mut last) = (String::new(), String::new());
        loop {
            if self.eat("St") {
                path = "std".to_owned();
                continue;
            } else if self.eat("S") {
                path = self.substitution()?.to_string();
                continue;
            } else if self.rest.starts_with('I') {
                let arguments = self.template_arguments()?;
                if self.eat("E") {
                    return Some((path, arguments));
                }
                path += &format!("<{}>", list(&arguments));
            } else {
                last = self.unqualified_name(&last)?;
                path = if path.is_empty() { last.clone() } else { format!("{path}::{last}") };
                if self.eat("E") {
                    return Some((path, Vec::new()));
                }
            }
            let prefix = self.copy(&Type::Named(path.clone()))?;
            self.substitutions.push(prefix);
        }
    }

    // template-args ::= I (type | L type n? number E)+ E
    fn template_arguments(&mut self) -> Option<Vec<Type>> {
        self.eat("I");
        let mut arguments = Vec::new();
        while !self.eat("E") {
            if self.eat("L") {
                self.ty()?;
                let sign = if self.eat("n") { "-" } else { "" };
                arguments.push(Type::Named(format!("{sign}{}", self.number()?)));
                self.eat("E").then_some(())?;
            } else {
                arguments.push(self.ty()?);
            }
        }
        Some(arguments)
    }

    // qualifiers ::= (U source-name)? r? V? K?
    fn qualifiers(&mut self) -> Option<String> {
        let mut words = Vec::new();
        if self.eat("U") {
            words.push(match self.source_name()? {
                "_Atomic" => return Some("_Atomic".to_owned()),
                "AS0" | "CLprivate" => "__private",
                "AS1" | "CLglobal" => "__global",
                "AS2" | "CLconstant" => "__constant",
                "AS3" | "CLlocal" => "__local",
                "AS4" | "CLgeneric" => "__generic",
                other => other,
            });
        }
        for (code, word) in [("r", "restrict"), ("V", "volatile"), ("K", "const")] {
            if self.eat(code) {
                words.insert(0, word);
            }
        }
        Some(words.join(" "))
    }

    // index ::= _ | base-36-number _
    fn index(&mut self) -> Option<usize> {
        let (digits, rest) = self.rest.split_once('_')?;
        self.rest = rest;
        if digits.is_empty() { Some(0) } else { usize::from_str_radix(digits, 36).ok()?.checked_add(1) }
    }

    fn substitution(&mut self) -> Option<Type> {
        let index = self.index()?;
        let found = self.substitutions.get(index)?.clone();
        self.copy(&found)
    }

    fn copy(&mut self, ty: &Type) -> Option<Type> {
        self.copied += ty.weight();
        (self.copied < MAX_COPIED_NODES).then(|| ty.clone())
    }

    fn ty(&mut self) -> Option<Type> {
        if let Some(name) = self.eat_one_of(BUILTIN_TYPES) {
            return Some(Type::Builtin(name));
        }
        if self.depth == MAX_DEPTH {
            return None;
        }
        self.depth += 1;
        let ty = self.compound_type();
        self.depth -= 1;
        ty
    }

    fn compound_type(&mut self) -> Option<Type> {
        let ty = if self.eat("P") {
            Type::Pointer(self.ty()?.into())
        } else if self.eat("R") || self.eat("O") {
            Type::Reference(self.ty()?.into())
        } else if self.eat("Dv") {
            let len = u32::try_from(self.number()?).ok()?;
            self.eat("_");
            Type::Vector(len, self.ty()?.into())
        } else if self.eat("A") {
            let len = self.number()?;
            self.eat("_");
            Type::Array(len, self.ty()?.into())
        } else if self.rest.starts_with(['U', 'r', 'V', 'K']) {
            Type::Qualified(self.qualifiers()?, self.ty()?.into())
        } else if self.eat("T") {
            let index = self.index()?;
            self.template.get(index)?.clone()
        } else if self.eat("N") {
            let (name, arguments) = self.nested_name()?;
            Type::Named(if arguments.is_empty() { name } else { format!("{name}<{}>", list(&arguments)) })
        } else {
            return self.named_type();
        };
        let copy = self.copy(&ty)?;
        self.substitutions.push(copy);
        Some(ty)
    }

    // named-type ::= (St? source-name | substitution) template-args?
    fn named_type(&mut self) -> Option<Type> {
        let scope = if self.eat("St") { "std::" } else { "" };
        let mut ty;
        if scope.is_empty() && self.eat("S") {
            ty = self.substitution()?;
        } else {
            ty = Type::Named(format!("{scope}{}", self.source_name()?));
            self.substitutions.push(ty.clone());
        }
        if self.rest.starts_with('I') {
            ty = Type::Named(format!("{ty}<{}>", list(&self.template_arguments()?)));
            self.substitutions.push(ty.clone());
        }
        Some(ty)
    }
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
