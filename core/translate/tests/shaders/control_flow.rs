//! Any graph becomes valid structured control flow that computes what the graph does.

use std::fmt::Write;

use fastrand::Rng;
use spvlab_graph::{Dominators, Graph};

use crate::harness::{after_passes, disassemble, prologue, run, translate};

const INVOCATIONS: u32 = 8;
const MAX_STEPS: usize = 300;

/// Each block mixes a hash with its own number and with what its dominator last computed, and
/// picks a successor by the result. A block without successors writes the hash.
struct Program {
    graph: Graph,
    dominators: Dominators,
}

impl Program {
    /// Edges mostly lead forward, and `wildness` in 16 of them anywhere.
    fn random(rng: &mut Rng, blocks: u32, wildness: u32) -> Self {
        let mut edges = Vec::new();
        for from in 0..blocks - 1 {
            for edge in 0..[0, 1, 1, 2, 2, 2, 2, 2, 2, 2, 3, 5][rng.usize(usize::from(from < 3)..12)] {
                let reach = if edge == 0 { 2 } else { blocks };
                let to = if rng.u32(..16) < wildness {
                    rng.u32(..blocks)
                } else {
                    from + 1 + rng.u32(..reach.min(blocks - from - 1))
                };
                edges.push((from, to));
            }
        }
        let graph = Graph::from_edges(blocks as usize, &edges);
        Self { dominators: Dominators::new(&graph, 0), graph }
    }

    /// `None` if it runs too long.
    fn evaluate(&self, invocation: u32) -> Option<u32> {
        let mut computed = vec![0; self.graph.node_count()];
        let (mut block, mut hash) = (0, invocation);
        for _ in 0..MAX_STEPS {
            let earlier =
                self.dominators.idom(block).map_or(invocation, |dominator| computed[dominator as usize]);
            hash = (hash.wrapping_add(block + 1) ^ (earlier >> 3)).wrapping_mul(2_654_435_761);
            computed[block as usize] = hash;
            match self.graph.successors(block) {
                [] => return Some(hash),
                successors => block = successors[(hash >> 20) as usize % successors.len()],
            }
        }
        None
    }

    fn text(&self) -> String {
        let mut text = prologue(INVOCATIONS) + "  br label %b0\n";
        for block in self.graph.reverse_post_order(0) {
            let sources =
                self.graph.predecessors(block).iter().filter(|&&from| self.dominators.is_reachable(from));
            let mut entries: Vec<String> = sources.map(|from| format!("[%hash{from}, %b{from}]")).collect();
            entries.extend((block == 0).then(|| "[%id, %start]".to_owned()));
            let earlier =
                self.dominators.idom(block).map_or("%id".to_owned(), |dominator| format!("%hash{dominator}"));
            let (entries, next, count) =
                (entries.join(", "), block + 1, self.graph.successors(block).len().max(1));
            _ = writeln!(
                text,
                "b{block}:
  %in{block} = phi i32 {entries}
  %sum{block} = add i32 %in{block}, {next}
  %earlier{block} = lshr i32 {earlier}, 3
  %mixed{block} = xor i32 %sum{block}, %earlier{block}
  %hash{block} = mul i32 %mixed{block}, 2654435761
  %high{block} = lshr i32 %hash{block}, 20
  %pick{block} = urem i32 %high{block}, {count}
  {}",
                self.terminator(block)
            );
        }
        text + "}\n"
    }

    fn terminator(&self, block: u32) -> String {
        match self.graph.successors(block) {
            [] => format!(
                "%at{block} = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Buffer %out, i32 %id)
  store i32 %hash{block}, ptr addrspace(11) %at{block}
  ret void"
            ),
            [only] => format!("br label %b{only}"),
            [first, second] => {
                format!(
                    "%first{block} = icmp eq i32 %pick{block}, 0\n  br i1 %first{block}, label %b{first}, label %b{second}"
                )
            }
            [default, others @ ..] => {
                let cases: Vec<String> =
                    (1..).zip(others).map(|(case, to)| format!("i32 {case}, label %b{to}")).collect();
                format!("switch i32 %pick{block}, label %b{default} [{}]", cases.join(" "))
            }
        }
    }

    fn size(&self) -> usize {
        self.graph.reverse_post_order(0).into_iter().map(|block| 1 + self.graph.successors(block).len()).sum()
    }
}

#[test]
fn random_graphs_keep_their_meaning_and_grow_linearly() {
    let (mut ran, mut irreducible) = (0, 0);
    for seed in 0..200 {
        let mut rng = Rng::with_seed(seed);
        let (blocks, wildness) = (rng.u32(2..if seed % 10 == 0 { 60 } else { 16 }), rng.u32(..8));
        let program = Program::random(&mut rng, blocks, wildness);
        let text = program.text();
        irreducible += u32::from(after_passes(&text).iter().any(|&(pass, _)| pass == "single-entry-loops"));
        let module = translate(&text);
        assert!(disassemble(&module).matches("OpLabel").count() <= 3 * program.size(), "{text}");
        if let Some(expected) =
            (0..INVOCATIONS).map(|invocation| program.evaluate(invocation)).collect::<Option<Vec<_>>>()
        {
            assert_eq!(run(&module, INVOCATIONS)[..expected.len()], expected, "seed {seed}:\n{text}");
            ran += 1;
        }
    }
    assert!(ran > 130 && irreducible > 25, "{ran} ran, and {irreducible} were irreducible");
}

/// Invocation `id` leaves a loop in round `id / 2`, and then counts who is with it.
fn companions_on_leaving(token: &str) -> Vec<u32> {
    let text = prologue(INVOCATIONS)
        + &format!(
            r#"
  %entry = call token @llvm.experimental.convergence.entry()
  %last = lshr i32 %id, 1
  br label %loop
loop:
  %round = phi i32 [0, %start], [%next, %loop]
  %iteration = call token @llvm.experimental.convergence.loop() ["convergencectrl"(token %entry)]
  %next = add i32 %round, 1
  %done = icmp eq i32 %round, %last
  br i1 %done, label %leave, label %loop
leave:
  %count = call i32 @llvm.spv.wave.active.countbits(i1 true) ["convergencectrl"(token {token})]
  %at = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Buffer %out, i32 %id)
  store i32 %count, ptr addrspace(11) %at
  ret void
}}"#
        );
    run(&translate(&text), INVOCATIONS)[..INVOCATIONS as usize].to_vec()
}

#[test]
fn a_convergence_token_decides_whether_a_call_is_within_a_loop() {
    assert_eq!(companions_on_leaving("%iteration"), [2; 8]);
    assert_eq!(companions_on_leaving("%entry"), [8; 8]);
}

#[test]
fn early_returns_do_not_nest_but_deep_nesting_is_refused() {
    let chain = |way_out: &dyn Fn(u32) -> String| {
        let link = |block: u32| {
            let next = block + 1;
            format!(
                "b{block}:\n %c{block} = icmp eq i32 %id, {block}\n br i1 %c{block}, label %x{block}, label %b{next}\nx{block}:\n {}\n",
                way_out(block)
            )
        };
        prologue(INVOCATIONS)
            + &format!(
                " br label %b0\n{}b1100:\n br label %end\nend:\n ret void\n}}",
                (0..1100).map(link).collect::<String>()
            )
    };
    translate(&chain(&|_| "ret void".to_owned()));
    let refused = spvlab_translate::translate(&chain(&|_| "br label %end".to_owned()), &Default::default());
    assert_eq!(refused.diagnostics[0].message, "control flow is nested more than 1000 deep here");
}

/// A switch whose every case has a phi and may fall into the next.
#[test]
fn values_that_share_a_merge_block_grow_linearly() {
    let words = |cases: u32| {
        let labels: String = (1..cases).map(|case| format!("i32 {case}, label %way{case} ")).collect();
        let case = |case: u32| {
            let (before, next) = (case - 1, case + 1);
            format!(
                "way{case}:\n br label %case{case}
case{case}:\n %value{case} = phi i32 [{case}, %way{case}], [%more{before}, %case{before}]
 %more{case} = add i32 %value{case}, 1\n br label %case{next}\n"
            )
        };
        let text = prologue(INVOCATIONS)
            + &format!(" switch i32 %id, label %case0 [{labels}]\ncase0:\n %more0 = add i32 %id, 0\n br label %case1\n")
            + &(1..cases).map(case).collect::<String>()
            + &format!(
                "case{cases}:\n %at = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Buffer %out, i32 %id)
 store i32 %more{}, ptr addrspace(11) %at\n ret void\n}}",
                cases - 1
            );
        let module = translate(&text);
        assert_eq!(run(&module, INVOCATIONS)[..3], [cases - 1, cases, cases]);
        module.words().len()
    };
    assert!(words(400) < 5 * words(100));
}
