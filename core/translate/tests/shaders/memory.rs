//! However bytes are addressed, punned, copied and filled, logical SPIR-V gives the same bytes.

use std::fmt::Write;

use fastrand::Rng;

use crate::harness::{after_passes, prologue, run, translate};

const NUMBERS: [(&str, usize); 12] = [
    ("i8", 1),
    ("i16", 2),
    ("i24", 3),
    ("i32", 4),
    ("float", 4),
    ("<4 x i8>", 4),
    ("<32 x i1>", 4),
    ("i64", 8),
    ("<2 x float>", 8),
    ("<3 x i32>", 12),
    ("<4 x i32>", 16),
    ("<8 x i32>", 32),
];

/// A type without padding, and its size.
fn random_type(rng: &mut Rng, depth: u32) -> (String, usize) {
    match rng.u32(if depth == 0 { 2..3 } else { 0..3 }) {
        0 => {
            let ((element, size), len) = (random_type(rng, depth - 1), rng.usize(1..5));
            (format!("[{len} x {element}]"), len * size)
        }
        1 => {
            let (fields, sizes): (Vec<_>, Vec<_>) =
                (0..rng.u32(1..4)).map(|_| random_type(rng, depth - 1)).unzip();
            (format!("<{{ {} }}>", fields.join(", ")), sizes.iter().sum())
        }
        _ => {
            let (name, size) = NUMBERS[[0, 1, 3, 3, 3, 4, 4, 7, 8, 10, 11][rng.usize(..11)]];
            (name.to_owned(), size)
        }
    }
}

/// Writes a shader for one invocation, and does to `objects` what the shader does to its own.
struct Generator {
    rng: Rng,
    text: String,
    objects: Vec<Vec<u8>>,
    expected: Vec<u32>,
    values: u32,
}

impl Generator {
    fn define(&mut self, instruction: &str) -> String {
        self.values += 1;
        _ = writeln!(self.text, "  %v{} = {instruction}", self.values);
        format!("%v{}", self.values)
    }

    /// A number that the translator does not know, as `%id` is 0.
    fn hidden(&mut self, number: usize) -> String {
        self.define(&format!("add i32 %id, {number}"))
    }

    /// A pointer to `size` bytes, with the object and the offset that it means.
    fn pointer(&mut self, size: usize) -> (String, usize, usize) {
        let object = self.rng.usize(..self.objects.len());
        let stride = [1, 2, 4, 4, 4, 8, 12, 16][self.rng.usize(..8)];
        let offset = self.rng.usize(..=self.objects[object].len() - size) / stride * stride;
        let index = if self.rng.u32(..3) == 0 { self.rng.usize(..=offset / stride) } else { 0 };
        let mut pointer =
            self.define(&format!("getelementptr i8, ptr %object{object}, i32 {}", offset - index * stride));
        if index > 0 {
            let mut index = self.hidden(index);
            if self.rng.bool() {
                index = self.define(&format!("urem i32 {index}, {}", offset / stride + 1));
            }
            pointer = self.define(&format!("getelementptr [{stride} x i8], ptr {pointer}, i32 {index}"));
        }
        if self.rng.u32(..6) == 0 {
            let (other, ..) = self.pointer(size);
            pointer = self.define(&format!("select i1 %never, ptr {other}, ptr {pointer}"));
        }
        (pointer, object, offset)
    }

    fn store(&mut self) {
        let (ty, size) = NUMBERS[self.rng.usize(..NUMBERS.len())];
        let (pointer, object, offset) = self.pointer(size);
        let bytes: Vec<u8> = (0..size).map(|_| self.rng.u8(..64)).collect();
        let lanes: Vec<String> = bytes.iter().map(|byte| format!("i8 {byte}")).collect();
        let value = self.define(&format!("bitcast <{size} x i8> <{}> to {ty}", lanes.join(", ")));
        _ = writeln!(self.text, "  store {ty} {value}, ptr {pointer}, align 1");
        self.objects[object][offset..][..size].copy_from_slice(&bytes);
    }

    fn load(&mut self) {
        let (ty, size) = NUMBERS[self.rng.usize(..NUMBERS.len())];
        let (pointer, object, offset) = self.pointer(size);
        let value = self.define(&format!("load {ty}, ptr {pointer}, align 1"));
        let bytes = self.define(&format!("bitcast {ty} {value} to <{size} x i8>"));
        for lane in [0, self.rng.usize(..size), size - 1] {
            let byte = self.define(&format!("extractelement <{size} x i8> {bytes}, i32 {lane}"));
            let word = self.define(&format!("zext i8 {byte} to i32"));
            let position = self.expected.len();
            let at = self.define(&format!(
                "call ptr addrspace(11) @llvm.spv.resource.getpointer(%Buffer %out, i32 {position})"
            ));
            _ = writeln!(self.text, "  store i32 {word}, ptr addrspace(11) {at}");
            self.expected.push(self.objects[object][offset + lane].into());
        }
    }

    fn move_or_fill(&mut self) {
        let size = [3, 4, 8, 16, 20, 32][self.rng.usize(..6)];
        let len = if self.rng.u32(..4) == 0 { self.hidden(size) } else { size.to_string() };
        let (destination, object, offset) = self.pointer(size);
        let bytes = if self.rng.bool() {
            let (source, from, start) = self.pointer(size);
            _ = writeln!(
                self.text,
                "  call void @llvm.memmove(ptr {destination}, ptr {source}, i32 {len}, i1 false)"
            );
            self.objects[from][start..][..size].to_vec()
        } else {
            let byte = self.rng.u8(..3);
            _ = writeln!(
                self.text,
                "  call void @llvm.memset(ptr {destination}, i8 {byte}, i32 {len}, i1 false)"
            );
            vec![byte; size]
        };
        self.objects[object][offset..][..size].copy_from_slice(&bytes);
    }

    /// A local, a private global or workgroup memory, of at least 32 bytes, all set.
    fn add_object(&mut self, globals: &mut String) {
        let (element, size) = random_type(&mut self.rng, 2);
        let (len, object) = (32usize.div_ceil(size), self.objects.len());
        let ty = format!("[{len} x {element}]");
        let address = match [0, 0, 3, 10][self.rng.usize(..4)] {
            0 => format!("alloca {ty}"),
            space => {
                _ = writeln!(globals, "@global{object} = internal addrspace({space}) global {ty} undef");
                format!("addrspacecast ptr addrspace({space}) @global{object} to ptr")
            }
        };
        _ = writeln!(self.text, "  %object{object} = {address}");
        _ = writeln!(
            self.text,
            "  call void @llvm.memset(ptr %object{object}, i8 7, i32 {}, i1 false)",
            len * size
        );
        self.objects.push(vec![7; len * size]);
    }
}

#[test]
fn random_accesses_give_the_bytes_that_addresses_would() {
    for seed in 0..80 {
        let text = prologue(1) + "  %never = icmp ne i32 %id, 0\n";
        let mut generator = Generator {
            rng: Rng::with_seed(seed),
            text,
            objects: Vec::new(),
            expected: Vec::new(),
            values: 0,
        };
        let mut globals = String::new();
        (0..2).for_each(|_| generator.add_object(&mut globals));
        for _ in 0..generator.rng.u32(1..5) {
            if generator.rng.bool() { generator.store() } else { generator.move_or_fill() }
        }
        (0..3).for_each(|_| generator.load());
        let text = format!("{}  ret void\n}}\n{globals}", generator.text);
        after_passes(&text);
        assert_eq!(
            run(&translate(&text), 1)[..generator.expected.len()],
            generator.expected,
            "seed {seed}:\n{text}"
        );
    }
}

#[test]
fn a_long_chain_of_addresses_grows_linearly() {
    let words = |links: u32| {
        let link = |link: u32| {
            let next = link + 1;
            format!(
                " %p{next} = getelementptr i32, ptr addrspace(11) %p{link}, i32 %one\n store i32 {next}, ptr addrspace(11) %p{next}\n"
            )
        };
        let text = prologue(1)
            + " %one = add i32 %id, 1\n %p0 = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Buffer %out, i32 0)\n"
            + &(0..links).map(link).collect::<String>()
            + " ret void\n}";
        let module = translate(&text);
        assert!(run(&module, 1).into_iter().take(links as usize + 1).eq(0..=links));
        module.words().len()
    };
    assert!(words(400) < 5 * words(100));
}
