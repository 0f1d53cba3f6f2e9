//! Reads a mangled name, one function for each rule of its grammar.

use super::{Demangled, Type, list};

/// Deeper types are not read. Real signatures nest less than ten deep.
const MAX_DEPTH: usize = 48;
/// Substitutions can double a type at each step, so the total is bounded too.
const MAX_COPIED_NODES: usize = 4096;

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
