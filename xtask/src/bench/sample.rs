//! Makes a large module from a small one that clang printed, by repeating it under new names.

use std::collections::HashSet;
use std::fmt::Write;
use std::ops::Range;

use regex_lite::Regex;

pub struct Sample {
    /// The file's name, the target and the types, which must come first.
    preamble: String,
    /// Declarations, attributes and the metadata that the copies share.
    shared: String,
    /// The definitions, and the metadata that belongs to them.
    code: Vec<Piece>,
    metadata: Vec<Piece>,
    /// More than any metadata node's number.
    stride: usize,
}

enum Piece {
    Text(String),
    /// Follows the name of a definition.
    Suffix,
    Node(usize),
}

impl Sample {
    pub fn new(text: &str) -> Self {
        let name = Regex::new(r"@[\w.]+|!\d+").expect("a valid pattern");
        let own = own_names(text, &name);
        let [mut preamble, mut shared, mut code, mut metadata] = [const { String::new() }; 4];
        let mut in_function = false;
        for line in text.split_inclusive('\n') {
            in_function |= line.starts_with("define ");
            let part = match line.split_once(" = ").map_or("", |(defined, _)| defined) {
                defined if in_function || defined.starts_with('@') && own.contains(defined) => &mut code,
                defined if own.contains(defined) => &mut metadata,
                defined
                    if ["%", "target", "source_filename"].iter().any(|start| defined.starts_with(start)) =>
                {
                    &mut preamble
                }
                _ if line.starts_with([';', '\n']) => continue,
                _ => &mut shared,
            };
            part.push_str(line);
            in_function &= !line.starts_with('}');
        }
        let [code, metadata] = [code, metadata].map(|text| pieces(&text, &name, &own));
        Self { preamble, shared, code, metadata, stride: text.lines().count() }
    }

    /// Modules of different copies link together. The shared metadata may refer to copy 0, so
    /// a sample with debug information needs that one.
    pub fn module(&self, copies: Range<usize>) -> String {
        let mut text = self.preamble.clone();
        copies.clone().for_each(|copy| self.write(&self.code, copy, &mut text));
        text.push_str(&self.shared);
        copies.for_each(|copy| self.write(&self.metadata, copy, &mut text));
        text
    }

    pub fn module_of_size(&self, bytes: usize) -> String {
        let one_copy = self.module(0..2).len() - self.module(0..1).len();
        self.module(0..(bytes / one_copy).max(1))
    }

    fn write(&self, pieces: &[Piece], copy: usize, text: &mut String) {
        for piece in pieces {
            let written = match piece {
                Piece::Text(piece) => text.write_str(piece),
                Piece::Suffix => write!(text, "_{copy}"),
                Piece::Node(number) => write!(text, "!{}", number + copy * self.stride),
            };
            written.expect("a string takes any text");
        }
    }
}

/// What each copy needs its own of: definitions, distinct metadata, and the metadata that refers to that.
fn own_names<'a>(text: &'a str, name: &Regex) -> HashSet<&'a str> {
    let definitions = text.lines().filter(|line| line.starts_with("define ") || line.starts_with('@'));
    let mut own: HashSet<&str> = definitions.filter_map(|line| Some(name.find(line)?.as_str())).collect();
    let nodes: Vec<(Vec<&str>, bool)> = (text.lines())
        .filter(|line| name.find(line).is_some_and(|first| first.start() == 0))
        .filter(|line| !line.contains("!DICompileUnit"))
        .map(|line| (name.find_iter(line).map(|found| found.as_str()).collect(), line.contains("= distinct")))
        .collect();
    loop {
        let known = own.len();
        for (names, is_distinct) in &nodes {
            if *is_distinct || names.iter().any(|name| own.contains(name)) {
                own.insert(names[0]);
            }
        }
        if own.len() == known {
            return own;
        }
    }
}

fn pieces(text: &str, name: &Regex, own: &HashSet<&str>) -> Vec<Piece> {
    let (mut pieces, mut done) = (Vec::new(), 0);
    for found in name.find_iter(text).filter(|found| own.contains(found.as_str())) {
        let (end, piece) = match found.as_str().strip_prefix('!').and_then(|digits| digits.parse().ok()) {
            Some(number) => (found.start(), Piece::Node(number)),
            None => (found.end(), Piece::Suffix),
        };
        pieces.extend([Piece::Text(text[done..end].into()), piece]);
        done = found.end();
    }
    pieces.push(Piece::Text(text[done..].into()));
    pieces
}

#[test]
fn copies_have_their_own_definitions_and_share_the_rest() {
    let sample = Sample::new(
        "target triple = \"spir64\"\n@g = global i32 0\ndefine void @f() !a !1 !b !2 {\n  call void @h(ptr @g)\n}\n\
         declare void @h(ptr)\n!0 = distinct !{}\n!1 = !{!0}\n!2 = !{}\n",
    );
    let expected = "target triple = \"spir64\"\n\
        @g_0 = global i32 0\ndefine void @f_0() !a !1 !b !2 {\n  call void @h(ptr @g_0)\n}\n\
        @g_1 = global i32 0\ndefine void @f_1() !a !10 !b !2 {\n  call void @h(ptr @g_1)\n}\n\
        declare void @h(ptr)\n!2 = !{}\n!0 = distinct !{}\n!1 = !{!0}\n!9 = distinct !{}\n!10 = !{!9}\n";
    assert_eq!(sample.module(0..2), expected);
}
